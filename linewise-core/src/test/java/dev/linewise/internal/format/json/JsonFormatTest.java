package dev.linewise.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Row;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatTest {
  private static final List<String> STRINGS =
      List.of(
          "",
          "a",
          "é上",
          "\\\"",
          "\\\\",
          "},{\\\"id\\\":",
          "]",
          "[{",
          "|",
          "\\u005d",
          "x".repeat(70));

  @Test
  void recordsAndPositionsAgreeWithJacksonOnRandomDocuments() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 120; round++) {
      String space = List.of("", "", " ", "\n  ", "\r\n").get(random.nextInt(5));
      int layout = round % 3;
      StringBuilder text = new StringBuilder();
      for (int values = layout == 0 ? 1 : 1 + random.nextInt(4); values > 0; values--) {
        String array = items(random, 3, round < 6 ? 400 : 12, space, false);
        text.append(
                layout == 0
                    ? array
                    : layout == 1
                        ? items(random, 3, 4, space, true)
                        : "{\"x\":%s,\"d\":{\"r\":%s%s,\"y\":%s}}"
                            .formatted(
                                value(random, 4, space), space, array, value(random, 4, space)))
            .append(space);
      }
      Sample sample =
          Sample.of("a.json", text.toString(), layout == 2 ? "records=d.r" : "format=json");
      Outcome outcome = SplitKit.spotCheck(sample, 2);
      assertThat(outcome.error()).as("%s", sample).isNull();
      assertThat(outcome.records()).as("%s", sample).isEqualTo(byJackson(sample.content(), layout));
    }
  }

  private static String value(Random random, int depth, String space) {
    int kind = random.nextInt(depth == 0 ? 2 : 6);
    return kind == 0
        ? List.of("1", "-2.5e3", "true", "null").get(random.nextInt(4))
        : kind == 1
            ? '"'
                + STRINGS.get(random.nextInt(STRINGS.size()))
                + STRINGS.get(random.nextInt(STRINGS.size()))
                + '"'
            : items(random, depth - 1, 4, space, kind > 2);
  }

  private static String items(Random random, int depth, int most, String space, boolean object) {
    List<String> items = new ArrayList<>();
    for (int i = 0, count = random.nextInt(most + 1); i < count; i++) {
      items.add(
          space
              + (object ? "\"" + List.of("id", "r", "d", "k").get(i) + "\":" : "")
              + value(random, depth, space));
    }
    return (object ? "{" : "[") + String.join(",", items) + space + (object ? "}" : "]");
  }

  private static List<Row> byJackson(byte[] bytes, int layout) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(bytes)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        var around =
            token.isStructStart() ? json.getParsingContext().getParent() : json.getParsingContext();
        boolean record =
            layout == 1
                ? around.inRoot()
                : around.inArray()
                    && around
                        .pathAsPointer()
                        .toString()
                        .matches(layout == 0 ? "/\\d+" : "/d/r/\\d+");
        if (record && !token.isStructEnd()) {
          var start = json.currentTokenLocation();
          int from = (int) start.getByteOffset();
          json.skipChildren().finishToken();
          int to =
              token.isStructStart() || token == JsonToken.VALUE_STRING
                  ? (int) json.currentLocation().getByteOffset()
                  : from + json.getTextLength();
          rows.add(
              new Row(
                  start.getLineNr(),
                  json.currentTokenLocation().getLineNr(),
                  rows.size() + 1,
                  from,
                  new String(bytes, from, to - from, UTF_8),
                  List.of()));
        }
      }
    }
    return rows;
  }

  /** A slash stands for LF, an apostrophe for a quote, and a tilde for a byte order mark. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          [1,2,]                       !             ! 1 ! at offset 5: malformed JSON: ']' stands where a value should
          [1/2]                        !             ! 2 ! at offset 3: malformed JSON: '2' stands where a comma
          [{'a':1},/{'a':              !             ! 2 ! at offset 10: the file ends inside this record
          [{'a':1},{'a':x}]            !             ! 1 ! at offset 9: malformed JSON
          [1]{}                        !             ! 1 ! 3: an object stands where an array should
          {'a':1},/{'a':2}             !             ! 1 ! format=jsonl
          {'r':[1],'z':[{/'a':'b/      ! records=r   ! 2 ! the file ends inside the document
          {'r':[1],'z':tru}            ! records=r   ! 1 ! at offset 13
          {'Rr':[1],'RR':[2]}          ! records=rr  ! 1 ! has 'Rr' and 'RR'; write one
          {'r':[1]}                    ! records=[*] ! 0 ! near the top: 'r'
          {'type':'FeatureCollection','features':[]}/{'a':1} ! ! 2 ! set records=.
          {'r' [1]}                    ! records=r   ! 1 ! where a colon should
          {'r':{'a':[1]}}              ! records=r   ! 1 ! needs an array here
          {'a':{'b':[1]},'c':[]}       ! records=r   ! 0 ! 'c', 'a.b'
          {'t':1,'rows':[1,2,3,4,5,6]} ! max-record-size=20 ! 1 ! near the top are 'rows'
          """)
  void aCutOrMalformedDocumentIsAnErrorWithItsPlace(
      String text, String option, long line, String reason) {
    Outcome.Fault error = SplitKit.verify(sample(text, option)).error();
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.reason()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          []                                    !                ! []
          [1,2]/                                !                ! [1, 2]
          [1,2]/[3]                             !                ! [[1,2], [3]]
          [1,2]/[3]                             ! format=json    ! [1, 2, 3]
          {'a.b':[1],'c':2}                     ! records=a.b    ! [1]
          {'\\u0052':[1]}{'R':null}{}{'R':[2]}  ! records=r      ! [1, 2]
          [{'p':[1]},null,{'q':[2],'p':[3]}]    ! records=p      ! [1, 3]
          {'r\\q':[0],'\\u72':[0],'r':[1]}      ! records=r      ! [1]
          {'r':[]}                              ! records=r      ! []
          {'R':[1]}/{'r':[2,3]}/{'R':[4]}       ! records=r      ! [1, 2, 3, 4]
          {'R':[1],'x':{'r':0},'r':[2]}         ! records=r      ! [2]
          {'R':[1]}{'r':[2],'R':[3]}            ! records=r      ! [1, 2]
          {'r':null,'R':[1]}{'r':[2]}           ! records=r      ! [2]
          {'A':[{'B.c':[1]},{'b.C':[2]}]}       ! records=a.b.c  ! [1, 2]
          {'A':{'r':[1]},'a':{'R':[2]}}         ! records=a.r    ! [2]
          {'r':[1]}/~{'r':[2]}~                 ! records=r      ! [1, 2]
          ~~[1,/2]/~[3]                         !                ! [1, 2, 3]
          1/~~2 ~3                              ! format=json    ! [1, 2, 3]
          1/~2/~/~~[3]/~                        ! format=jsonl   ! [1, 2, [3]]
          {'type':'FeatureCollection','features':[1,2]}          !                  ! [1, 2]
          {'features':[1],'type':'FeatureCollection'}/{'features':[2]} !            ! [1, 2]
          {'type':'FeatureCollection','features':[1]}            ! records=.        ! [{"type":"FeatureCollection","features":[1]}]
          {'type':'FeatureCollection','features':[1]}            ! verbatim=true    ! [{"type":"FeatureCollection","features":[1]}]
          {'type':'FeatureCollection','features':[1]}            ! explode=features ! [{"type":"FeatureCollection","features":[1]}]
          {'type':'Car','features':[1]}                          !                  ! [{"type":"Car","features":[1]}]
          """)
  void theLayoutOrThePathGivesTheRecords(String text, String option, String records) {
    Outcome outcome = SplitKit.verify(sample(text, option));
    assertThat(outcome.error()).isNull();
    assertThat(outcome.texts()).hasToString(records);
  }

  @Test
  void theExactKeyWinsFromFarBelow() {
    String wrong = "{'R':[" + "1,".repeat(100_000) + "1]";

    assertThat(SplitKit.spotCheck(sample(wrong + ",'r':[2]}", "records=r"), 2).texts())
        .containsExactly("2");
    assertThat(SplitKit.spotCheck(sample(wrong + "}", "records=r"), 2).count()).isEqualTo(100_001);
    assertThat(
            SplitKit.spotCheck(sample(wrong + "}", "records=r").with("max-record-size=9"), 2)
                .error()
                .reason())
        .contains("has 'R' and is too long");
  }

  @Test
  void aLongCollectionIsKnownByItsFirstFeatureIfItsKeysAreSorted() {
    String feature = "{'geometry':{'coordinates':[" + "1,".repeat(50_000) + "1]},'type':'Feature'}";
    String text = "{'features':[" + feature + "," + feature + "],'type':'FeatureCollection'}";

    assertThat(SplitKit.spotCheck(sample(text, null).reading("type"), 2).values())
        .hasToString("[[Feature], [Feature]]");
  }

  @Test
  void valuesThatArePassedOverMayBeLargerThanAnyRecord() {
    String other = "[" + "{\"id\":\"]\\\"\"},".repeat(100_000) + "1]";
    Sample sample =
        Sample.of(
            "a.json",
            "{\"x\":%s,\"r\":[{\"id\":1},{\"id\":2}],\"y\":%s}".formatted(other, other),
            "records=r",
            "max-record-size=100",
            "split-size=100k");
    Query ids = Query.of(List.of("id"));
    assertThat(Engines.run(new MemoryStorage().add(sample), ids, 2).values())
        .hasToString("[[1], [2]]");
    assertThat(Engines.readPlanned(new MemoryStorage().add(sample), ids).values())
        .hasToString("[[1], [2]]");
  }

  @Test
  void whereEveryGuessIsWrongTheFileIsReadAFewTimesOnly() {
    String record = "{\"id\":[" + "{\"id\":1},".repeat(5000) + "{\"id\":1}]}";
    Sample sample =
        Sample.of("a.json", "[" + (record + ",").repeat(59) + record + "]", "split-size=64k");
    MemoryStorage storage = new MemoryStorage();
    assertThat(
            Engines.planner().plans(List.of(storage.add(sample))).get(0).orThrow().end().records())
        .isEqualTo(60);
    assertThat(storage.takeBytesRead()).isLessThan(14L * sample.content().length);
    assertThat(Engines.run(storage.add(sample), Query.counting(), 2).count()).isEqualTo(60);
  }

  private static Sample sample(String text, String option) {
    Sample sample =
        Sample.of("a.json", text.replace('/', '\n').replace('\'', '"').replace('~', '\ufeff'));
    return option == null ? sample : sample.with(option);
  }
}
