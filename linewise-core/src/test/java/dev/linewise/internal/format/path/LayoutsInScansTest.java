package dev.linewise.internal.format.path;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanEnd;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.format.Syntax;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.OneDecoder;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A scanner that walks along learned layouts must find what one without them finds. */
class LayoutsInScansTest {
  private static final String[] DAMAGE = {
    "\"", "\\", "\n", "\r", "\r\n", " ", "}", "]", "<", "</r>", "<!--", "&", "\0", "\ufeff", "1"
  };

  static Stream<Arguments> formats() {
    return Stream.of(
        arguments(
            Sample.of("a.jsonl", ""), "", "{\"a\":\"x\\n\",\"n\":{\"b\":[1,2.5]}}", "\r\n", ""),
        arguments(
            Sample.of("a.json", "", "format=json"),
            "[",
            "{\n \"a\": \"x\",\r\n \"n\": [true]\n}",
            ",\n",
            "]"),
        arguments(
            Sample.of("a.xml", "", "tag=r"),
            "<s>",
            "<r k='1\n'>\n<a>x\r\n&lt;</a><n/>\r</r>",
            "\n",
            "</s>"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void damageOrAnEndAtAnyByteChangesNothing(
      Sample format, String top, String record, String between, String bottom) {
    String text = top + String.join(between, record, record, record) + bottom;
    Syntax syntax = new MemoryStorage().add(withText(format, text)).syntax();
    OneDecoder decoder = new OneDecoder(syntax, List.of("a"));
    decoder.rows(record, "");
    decoder.rows(record, "");
    KnownLayouts layouts = decoder.decoder.layouts();
    Frames sound = scan(syntax, text, top.length(), text.length(), layouts);
    assertThat(((LayoutMatches) sound.details).count)
        .as("records found by their layout")
        .isEqualTo(3);
    for (int at = top.length(); at <= text.length(); at++) {
      List<String> texts = new ArrayList<>(List.of(text, text.substring(0, at)));
      for (String damage : DAMAGE) {
        texts.add(text.substring(0, at) + damage + text.substring(at));
      }
      for (String damaged : texts) {
        for (int limit : List.of(at, damaged.getBytes(UTF_8).length)) {
          assertThat(describe(scan(syntax, damaged, top.length(), limit, layouts)))
              .as("%s up to %d", damaged, limit)
              .isEqualTo(describe(scan(syntax, damaged, top.length(), limit, null)));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everySplitGivesTheValuesThatTheParserGives(
      Sample format, String top, String record, String between, String bottom) {
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      StringBuilder text = new StringBuilder(top);
      for (int i = 0; i < 40; i++) {
        text.append(record.replace("x", "v" + i)).append(between);
      }
      text.append(record)
          .append(bottom)
          .insert(
              text.length() / 2 + random.nextInt(text.length() / 3),
              DAMAGE[random.nextInt(DAMAGE.length)]);
      Sample sample = withText(format, text.toString()).with("on-error=skip");
      Outcome byLayouts = SplitKit.spotCheck(sample.reading("a"), 2);
      // A field with an index keeps a decoder from using layouts.
      Outcome byParser = SplitKit.spotCheck(sample.reading("a[1]"), 1);
      assertThat(byLayouts.records()).hasSizeGreaterThan(15).isEqualTo(byParser.records());
      assertThat(byLayouts.skipped()).isEqualTo(byParser.skipped());
    }
  }

  private static Sample withText(Sample format, String text) {
    return new Sample(format.file(), text.getBytes(UTF_8), format.options(), List.of());
  }

  private static Frames scan(
      Syntax syntax, String text, int from, int limit, KnownLayouts layouts) {
    byte[] bytes = text.getBytes(UTF_8);
    Frames frames = new Frames();
    syntax
        .scanner()
        .scan(
            new ScanRequest(
                Bytes.padded(bytes),
                from,
                Integer.MAX_VALUE,
                limit,
                limit == bytes.length,
                false,
                0,
                layouts),
            frames);
    return frames;
  }

  private static List<Object> describe(Frames frames) {
    ScanEnd end = frames.end();
    List<Object> all =
        new ArrayList<>(
            List.of(
                end.exit(),
                end.lineEnds(),
                end.stopped(),
                end.failure() != null,
                frames.stateChange));
    frames.rejections.forEach(rejection -> all.add(rejection.index()));
    for (int i = 0; i < frames.count; i++) {
      all.add(List.of(frames.starts[i], frames.ends[i], frames.line(i)));
    }
    return all;
  }
}
