package dev.linewise.spark.internal.port;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.value.Types;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.json.CreateJacksonParser$;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;

/** Spark's {@code json}: JSON Lines or, with {@code multiLine}, documents. */
final class SparkJson extends SparkFormat {
  private static final long serialVersionUID = 1;

  static final String OPTIONS =
      "primitivesAsString prefersDecimal dropFieldIfAllNull inferTimestamp allowComments"
          + " allowUnquotedFieldNames allowSingleQuotes allowNumericLeadingZeros"
          + " allowNonNumericNumbers allowBackslashEscapingAnyCharacter allowUnquotedControlChars"
          + " useUnsafeRow ";

  SparkJson(Map<String, String> options, SQLConf conf) {
    super("json", options, conf);
  }

  @Override
  ReadOptions translate(ReadOptions own, StructType data) {
    return parsing(own, readsDocuments() ? "json" : "jsonl").with(Option.VERBATIM, "true");
  }

  private boolean readsDocuments() {
    return options.flag("multiLine", false) || options.has(Option.RECORDS.key());
  }

  /** Linewise finds a document's records by the quotes and brackets of standard JSON. */
  @Override
  @Nullable String misframing(UTF8String record) {
    boolean whole =
        !readsDocuments()
            || LenientJson.isOneValue(
                record.getBytes(),
                options.flag("allowSingleQuotes", true),
                options.flag("allowComments", false));
    return whole
        ? null
        : "a quote or bracket in a comment or in single quotes hides where this record ends;"
            + " use Spark's own json, or save the file as standard JSON";
  }

  @Override
  String source(StructType data, String column) {
    return "." + column;
  }

  /** Spark spells numbers, arrays and objects anew when it reads them as strings. */
  @Override
  boolean compares(Object value, boolean ordered) {
    return value instanceof String text
        ? !ordered && text.matches("(?s)\\p{L}.*") && !text.equals("Infinity")
        : !(value instanceof BigDecimal);
  }

  @Override
  public ConversionPolicy conversion() {
    return new JsonValues();
  }

  /** Spark's JSON has binary values in Base64. */
  @Override
  public boolean converts(StructType columns) {
    return super.converts(columns) && !columns.existsRecursively(BinaryType.class::isInstance);
  }

  @Override
  public StructType infer(Sample sample) {
    boolean usual =
        Stream.of("primitivesAsString", "prefersDecimal", "dropFieldIfAllNull", "inferTimestamp")
            .noneMatch(name -> options.flag(name, false));
    Sample.Inferred own = usual ? sample.types(new JsonValues()) : null;
    // Spark leaves out a member whose name is empty, and joins or refuses keys that differ only in
    // case.
    if (own != null
        && !own.doubtful()
        && (caseSensitive || !Types.hasLookalikes(own.schema()))
        && !own.schema().json().contains("\"name\":\"\"")) {
      if (!own.hasBadRecords()) {
        return own.schema();
      }
      StructType ofBad = inferInSpark(sample, true);
      if (withoutCorruptColumn(ofBad).isEmpty()) {
        return ofBad.isEmpty() ? own.schema() : withCorruptColumn(own.schema());
      }
    }
    StructType columns = inferInSpark(sample, false);
    if (!caseSensitive && Types.hasLookalikes(columns)) {
      throw new UsageException(
          "some keys differ only in case, which Spark refuses; set spark.sql.caseSensitive to true, or give a schema");
    }
    return columns;
  }

  private StructType inferInSpark(Sample sample, boolean onlyBad) {
    SparkSession session = sample.session();
    var records = session.createDataset(sample.records(onlyBad).rdd(), Encoders.STRING());
    return session.read().options(ofRecords().values()).json(records).schema();
  }

  @Override
  public String advice() {
    return options.flag("multiLine", false) ? "" : "set multiLine to true if a value spans lines, ";
  }

  /** The bundle renames Jackson's classes, so Spark's are passed on without being named. */
  @Override
  Parser parser(PortedQuery query) {
    JSONOptions settings = new JSONOptions(ofRecords().forSpark(), zone(), corruptColumn());
    JacksonParser parser =
        Scala.make(JacksonParser.class, query.parsed(), settings, true, Scala.seq(List.of()));
    Object openers = CreateJacksonParser$.MODULE$;
    Method open = Scala.method(openers, "text", 2);
    Method parse = Scala.method(parser, "parse", 3);
    Function2<Object, Object, Object> opener =
        (factory, text) -> requireNonNull(Scala.invoke(open, openers, factory, text));
    Function1<Object, Object> shown = text -> UTF8String.EMPTY_UTF8;
    return record -> rows(Scala.invoke(parse, parser, new Text(record.getBytes()), opener, shown));
  }

  @SuppressWarnings("unchecked")
  private static scala.collection.Iterable<InternalRow> rows(@Nullable Object parsed) {
    return (scala.collection.Iterable<InternalRow>) requireNonNull(parsed);
  }
}
