package dev.linewise.internal.column.inference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  private static final Inference TYPES = Inference.of(InferenceRules.Own.TYPES);

  @TempDir Path folder;

  private Inference.OfFile infer(Inference inference, String name, String text, String... options)
      throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (String option : options) {
      settings.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    String path = Files.writeString(folder.resolve(name), text).toString();
    List<InputFile> files =
        Inputs.of(settings, OptionSyntax.PLAIN).resolve(List.of(path), new LocalStorage());
    Inference.Found all = inference.parts(null).get();
    for (Split split : new Planner(ScanRunner.onThreads(1), 1, file -> 1 << 20).splits(files)) {
      inference.merge(all, inference.toBytes(inference.read(split, inference.query(), bad -> {})));
    }
    return all.of(files).get(files.get(0));
  }

  private static Schema schemaOf(Inference.OfFile found, TypeResolver resolver) {
    return resolver.schemaOf(resolver.fieldsOf(found.evidence()));
  }

  /** The schema, which must be the same however the file is split. */
  private String schema(String name, String text, String... options) throws IOException {
    Schema whole = schemaOf(infer(TYPES, name, text, options), new TypeResolver());
    String[] split = Arrays.copyOf(options, options.length + 1);
    split[options.length] = "split-size=" + (1 + text.length() / 7);
    assertThat(schemaOf(infer(TYPES, name, text, split), new TypeResolver())).isEqualTo(whole);
    return whole.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;-2; 3 ;                        | BIGINT
          1;2.5                            | DOUBLE
          1.0;2.0                          | DOUBLE
          1e3;NaN                          | DOUBLE
          1;99999999999999999999           | DECIMAL(38,0)
          1;1234567890123456789012345678901234567890 | STRING
          10115;01067                      | STRING
          +4712345678                      | STRING
          0;0.5;+1                         | DOUBLE
          true;FALSE                       | BOOLEAN
          true;1                           | STRING
          2027-01-31;                      | DATE
          2027-01-31;2027-01-31T10:00:00Z  | TIMESTAMP
          2027-01-31;2027-02-30            | STRING
          2027-01-31;7                     | STRING
          ;                                | STRING
          """)
  void aColumnGetsTheNarrowestTypeThatLosesNothing(String values, String type) throws IOException {
    String rows = "x," + values.replace(";", "\nx,") + "\n";
    assertThat(schema("a.csv", "k,v\n" + rows, "header=true")).isEqualTo("k: STRING, v: " + type);
  }

  @Test
  void optionsAndEachColumnsDecimalMarkCount() throws IOException {
    String table = "day;id;price;n\n20270131;20270199;1.234,5;NA\n20270201;20270101;0,25;3\n";
    assertThat(schema("a.csv", table, "date-format=yyyyMMdd", "missing=NA"))
        .isEqualTo("day: DATE, id: BIGINT, price: DOUBLE, n: BIGINT");
  }

  @Test
  void aNumberWithTwoReadingsIsADoubt() throws IOException {
    TypeResolver resolver = new TypeResolver();
    Inference.OfFile found = infer(TYPES, "a.tsv", "k\tv\nx\t1,200\n");
    assertThat(schemaOf(found, resolver)).hasToString("k: STRING, v: STRING");
    assertThat(resolver.doubt().worded(OptionSyntax.PLAIN)).contains("'v'", "decimal=");
  }

  @Test
  void jsonKeepsItsNestingAndItsOwnTypes() throws IOException {
    String records =
        """
        {"id":1,"zip":"10115","user":{"name":"a"},"items":[],"either":{"a":1},"none":null}
        {"id":2,"user":{"born":"2001-02-03"},"items":[{"n":1},null,{"n":1.5,"tags":[["x"]]}]}
        {"\\u0069d":3,"either":[1],"empty":{}}
        """;
    assertThat(schema("a.jsonl", records))
        .isEqualTo(
            "id: BIGINT, zip: STRING, user: STRUCT<name: STRING, born: DATE>, items:"
                + " ARRAY<STRUCT<n: DOUBLE, tags: ARRAY<ARRAY<STRING>>>>, either: STRING, none:"
                + " STRING, empty: STRING");
    assertThat(schema("a.jsonl", records, "explode=items")).contains("items: STRUCT<n: DOUBLE");
  }

  @Test
  void anObjectWhoseKeysAreIdsIsAMap() throws IOException {
    StringBuilder records = new StringBuilder();
    for (int i = 0; i <= 1010; i++) {
      records.append("{\"by\":{\"u" + i + "\":{\"n\":" + (i == 3 ? "0.5" : "1") + "}}}\n");
    }
    assertThat(schema("a.jsonl", records.toString()))
        .isEqualTo("by: MAP<STRING, STRUCT<n: DOUBLE>>");
  }

  @Test
  void xmlElementsThatRepeatAreArrays() throws IOException {
    String records =
        """
        <all>
        <o id="1"><i>1</i><total>2</total></o>
        <o id="2"><i>3</i><i>4</i><total unit="EUR">2.5</total></o>
        <o id="3"><to><city>Oslo</city></to></o>
        </all>
        """;
    assertThat(schema("a.xml", records, "tag=o"))
        .isEqualTo(
            "@id: BIGINT, i: ARRAY<BIGINT>, total: STRUCT<@unit: STRING, .: DOUBLE>, to:"
                + " STRUCT<city: STRING>");
  }

  @Test
  void whatIsInferredReadsEveryRecord() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      boolean xml = round % 2 == 0;
      StringBuilder text = new StringBuilder(xml ? "<all>" : "");
      for (int record = 0; record < 3; record++) {
        text.append(xml ? "<r>" + xml(random, 3) + "</r>" : "{\"a\":" + json(random, 3) + "}\n");
      }
      Path path = folder.resolve(xml ? "a.xml" : "a.jsonl");
      Files.writeString(path, text.append(xml ? "</all>" : ""));
      Map<String, String> options = new HashMap<>(Map.of("missing", "NA"));
      options.putAll(xml ? Map.of("tag", "r") : Map.of());
      InputFile file =
          Inputs.of(options, OptionSyntax.PLAIN)
              .resolve(List.of(path.toString()), new LocalStorage())
              .get(0);
      Inference.Found found = TYPES.read(Split.whole(file), TYPES.query(), bad -> {});
      for (Schema.Field field :
          schemaOf(found.of(List.of(file)).get(file), new TypeResolver()).fields()) {
        Query query = Query.ofFields(List.of(Field.typed(new Field.Named(field.name()), field)));
        try (SplitReader reader = new SplitReader(Split.whole(file), query, bad -> {})) {
          for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
            assertThat(rows.batch().failure("")).as("%s in %s", field, text).isNull();
          }
        }
      }
    }
  }

  private static String flat(Random random, boolean quoted) {
    String[] bare = {"1", "-2.5", "12345678901234567890", "true", "null"};
    String[] texts = {"", " ", "NA", "x", "7", "2027-01-31", "2027-01-31 10:00"};
    String text = texts[random.nextInt(texts.length)];
    return random.nextBoolean() ? bare[random.nextInt(5)] : quoted ? '"' + text + '"' : text;
  }

  private static String json(Random random, int depth) {
    int kind =
        depth == 0 ? 0 : random.nextInt(4) == 0 ? 0 : 1 + (depth + random.nextInt(8) / 7) % 2;
    List<String> parts = new ArrayList<>();
    for (int i = kind == 0 ? 0 : random.nextInt(3); i > 0; i--) {
      parts.add((kind == 1 ? "" : "\"k" + i + "\":") + json(random, depth - 1));
    }
    String joined = String.join(",", parts);
    return kind == 0 ? flat(random, true) : kind == 1 ? "[" + joined + "]" : "{" + joined + "}";
  }

  private static String xml(Random random, int depth) {
    StringBuilder content = new StringBuilder();
    for (int i = depth == 0 ? 0 : random.nextInt(3); i > 0; i--) {
      String name = "e" + random.nextInt(2);
      String attribute = random.nextInt(4) == 0 ? " a='" + flat(random, false) + "'" : "";
      content.append("<" + name + attribute + ">" + xml(random, depth - 1) + "</" + name + ">");
    }
    return content.isEmpty() || random.nextInt(6) == 0
        ? content + flat(random, false)
        : "" + content;
  }

  @Test
  void aSampleIsSpreadOverTheFile() throws IOException {
    String text = "1\n".repeat(9000) + "x\n".repeat(1000);
    Inference.OfFile found =
        infer(new Inference(InferenceRules.Own.TYPES, 0.1, Long.MAX_VALUE), "a.txt", text);
    assertThat(found.records()).isBetween(800L, 1200L);
    assertThat(schemaOf(found, new TypeResolver())).hasToString("_text: STRING");
  }
}
