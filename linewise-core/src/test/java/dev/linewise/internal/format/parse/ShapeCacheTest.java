package dev.linewise.internal.format.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.read.Selection;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStore;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damages copies of one record at random, and holds the cache to what the parser alone says. */
class ShapeCacheTest {
  private static final int COPIES = 40;
  private static final int FILES = 150;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "{\"a\":\"xy\",\"b\":-1.5e3,\"c\":{\"d\":null},\"A\":true} | a,b,c.d,B,z",
        "{\"a\": [1, \"é\"], \"b\": 0, \"b\": false, \"c\": []}    | a[2],b,b[2],c,c[*]",
        "{\"a\":\"908172\",\"9081720\":[10,20]}                    | a,9081720[1]",
        "{\"a\":{\"b\":1},\"c\":[2]}                               | a,c[*]",
        "[1,\"x\",2]                                               | [1],[2],[3]"
      })
  void json(String record, String fields) {
    compare(
        "a.jsonl",
        record,
        fields,
        "\"|\\|\\n|0|1|-|+|.|e|E|,|:|{|}|[|]| |\t|null|n|é|\u0001|\u007f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "<r k=\"12\" j='x'><a>text</a> <b u='v'>é</b><e></e></r> | _tag,@k,@j,a,b,b/@u,e,z",
        "<r xmlns:p='u'><p:a>one</p:a><p:a>two</p:a><e/></r>     | @xmlns:p,p:a,p:a[2],e",
        "<r><a>x<i>y</i></a><n>1</n></r>                         | a,a/i,n[*]",
        "<r>words</r>                                            | ."
      })
  void xml(String record, String fields) {
    compare(
        "a.xml",
        record,
        fields,
        "\"|'|<|>|&|&amp;|&uuml;|]]|]]>|/|=|:| |\t|\n|\r|x|é|\u0001|\u007f|\u0085|，|\ufffd|\uffff");
  }

  private static void compare(String file, String record, String fields, String tokens) {
    Random random = new Random(record.hashCode());
    Selection selection = Selection.of(List.of(fields.split(",", -1)));
    long good = 0;
    long bad = 0;
    for (int i = 0; i < FILES; i++) {
      StringBuilder text = new StringBuilder(record + "\n");
      for (int copy = 0; copy < COPIES; copy++) {
        text.append(damage(record, tokens.split("\\|"), random)).append('\n');
      }
      Sample sample =
          Sample.of(file, text.toString(), "tag=r", "format=" + file.substring(2), "on-error=skip");
      Outcome cached = Engines.run(new MemoryStore().add(sample), selection, 1);
      // Raw data is always left to the parser.
      Outcome parsed = Engines.run(new MemoryStore().add(sample.with("charset=raw")), selection, 1);
      assertThat(cached.skipped()).isEqualTo(parsed.skipped());
      assertThat(cached).isEqualTo(parsed);
      good += cached.count();
      bad += cached.skipped().size();
    }
    assertThat(List.of(good, bad)).allMatch(count -> count > 2 * FILES);
  }

  /** Spares both ends, so that most records are still found. */
  private static String damage(String record, String[] tokens, Random random) {
    StringBuilder damaged = new StringBuilder(record);
    for (int edits = random.nextInt(3); edits > 0; edits--) {
      int at = 3 + random.nextInt(damaged.length() - 7);
      damaged.replace(at, at + random.nextInt(2), tokens[random.nextInt(tokens.length)]);
    }
    return damaged.toString();
  }
}
