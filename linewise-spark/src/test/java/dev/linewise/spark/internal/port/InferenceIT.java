package dev.linewise.spark.internal.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.spark.SparkTestBase;
import dev.linewise.spark.internal.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/**
 * Under the rules for Spark, what is inferred without a doubt is what Spark's own readers infer.
 */
class InferenceIT extends SparkTestBase {
  private static final String[] TEXTS =
      ("1|-7|007|+3|2147483648|9223372036854775808|123456789012345678901|1.5|.5|5.|1e3|1.5e1|1e-2|NaN|Inf|-Infinity|7d|1,200|"
              + " 1|true|FALSE|2027-01-31|2027-1-5|2027-01|2027|2027-02-30|2027-01-31"
              + " 10:00|2027-01-31T10:00:00.5Z|2027-01-31 10:00:00 Europe/Oslo|12:30|x"
              + "|10.0.0.1|3f2a|555-1234|-||1234567890123456789012345678901234567890")
          .split("\\|");

  private static final String[] JSON = {
    "1",
    "-2",
    "1.5",
    "1e3",
    "123456789012345678901",
    "true",
    "null",
    "\"\"",
    "\" \"",
    "\"7\"",
    "\"2027-01-31\"",
    "{}",
    "[]",
    "[[]]",
    "[{}]",
    "[1]",
    "[1.5,null]",
    "[1,\"x\"]",
    "{\"b\":1}",
    "{\"Z\":true,\"c\":{}}",
    "[{\"b\":1},{\"a\":[2]}]"
  };

  private Evidence evidence(String path, SparkValues rules, Map<String, String> options) {
    InputFile file =
        Inputs.of(options, OptionSyntax.PLAIN).resolve(List.of(path), new LocalStorage()).get(0);
    Inference inference = Inference.of(rules);
    return inference
        .read(Split.whole(file), inference.query(), bad -> {})
        .of(List.of(file))
        .get(file)
        .evidence();
  }

  /** Compares column by column, and returns how many were in doubt. */
  private static int compare(Evidence record, SparkValues rules, StructType theirs) {
    int doubts = 0;
    List<String> differences = new ArrayList<>();
    for (Map.Entry<String, Evidence> column : record.members().entrySet()) {
      TypeResolver resolver = new SparkTypes(rules);
      dev.linewise.internal.column.value.Type type =
          resolver.typeOf(column.getKey(), column.getValue());
      boolean has = Arrays.asList(theirs.fieldNames()).contains(column.getKey());
      DataType expected = has ? theirs.apply(column.getKey()).dataType() : null;
      if (resolver.doubt() != null) {
        doubts++;
      } else if (!Objects.equals(type == null ? null : Types.toSpark(type), expected)) {
        differences.add(column.getKey() + ": " + type + " for " + expected);
      }
    }
    assertThat(differences).isEmpty();
    return doubts;
  }

  /** Two rows with a column for each pair of values, which is named after their indexes. */
  private static List<List<String>> pairs(String[] values) {
    List<List<String>> columns = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j < values.length; j++) {
        columns.add(List.of("v" + i + "_" + j, values[i], values[j]));
      }
    }
    return columns;
  }

  private static String row(List<List<String>> columns, int index, String form, String between) {
    return columns.stream()
        .map(column -> form.replace("NAME", column.get(0)).replace("VALUE", column.get(index)))
        .collect(Collectors.joining(between));
  }

  @Test
  void csv() {
    List<List<String>> columns = pairs(TEXTS);
    String path =
        write(
            "a.csv",
            String.join(
                "\n",
                row(columns, 0, "VALUE", ";"),
                row(columns, 1, "VALUE", ";"),
                row(columns, 2, "VALUE", ";")));
    StructType theirs =
        spark
            .read()
            .option("header", true)
            .option("sep", ";")
            .option("inferSchema", true)
            .csv(path)
            .schema();
    Map<String, String> options = Map.of("verbatim", "true", "delimiter", ";", "decimal", ".");
    SparkValues rules = new CsvCells(new PortOptions(new TreeMap<>()));
    int doubts = compare(evidence(path, rules, options), rules, theirs);
    assertThat(doubts).isLessThan(columns.size() * 2 / 3);
  }

  @Test
  void json() {
    List<List<String>> columns = pairs(JSON);
    String form = "\"NAME\":VALUE";
    String path =
        write(
            "a.jsonl",
            "{" + row(columns, 1, form, ",") + "}\n{" + row(columns, 2, form, ",") + "}");
    Evidence evidence = evidence(path, new JsonValues(), Map.of());
    assertThat(compare(evidence, new JsonValues(), spark.read().json(path).schema()))
        .isLessThan(20);
  }

  @Test
  void xml() {
    assumeFalse(isSpark3(), "Spark 3 reads no XML");
    List<String> contents = new ArrayList<>(List.of(TEXTS));
    contents.replaceAll(text -> "<NAME>" + text + "</NAME>");
    contents.addAll(
        List.of(
            "<NAME a='1'/>",
            "<NAME a=''/>",
            "<NAME a=' '/>",
            "<NAME a=' 1'/>",
            "<NAME a='2027-01-31'/>",
            "<NAME a='2027-01-31 10:00:00'/>",
            "<NAME a='x'>1</NAME>",
            "<NAME><b>1</b></NAME>",
            "<NAME> <b>1</b> <b/> <A>x</A> </NAME>",
            "<NAME>1</NAME><NAME>2.5</NAME>",
            "<NAME><b>1</b></NAME><NAME>2</NAME>"));
    List<List<String>> columns = pairs(contents.toArray(new String[0]));
    StringBuilder text = new StringBuilder("<all>");
    for (int index = 1; index <= 2; index++) {
      text.append("<r>");
      for (List<String> column : columns) {
        text.append(column.get(index).replace("NAME", column.get(0)));
      }
      text.append("</r>\n");
    }
    String path = write("a.xml", text + "</all>");
    SparkValues rules = new XmlValues("_", "_VALUE", false, true);
    StructType theirs = spark.read().format("xml").option("rowTag", "r").load(path).schema();
    int doubts = compare(evidence(path, rules, Map.of("tag", "r")), rules, theirs);
    assertThat(doubts).isLessThan(columns.size() * 2 / 3);
  }
}
