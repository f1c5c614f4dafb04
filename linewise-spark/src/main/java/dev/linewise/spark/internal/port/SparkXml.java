package dev.linewise.spark.internal.port;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.spark.internal.bridge.Scala;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Spark's {@code xml}. Spark 3.5 has none, so there no parser stands behind Linewise's own
 * conversions, and the options that need one are refused.
 */
final class SparkXml extends SparkFormat {
  private static final long serialVersionUID = 1;

  static final String OPTIONS =
      "rowTag attributePrefix valueTag excludeAttribute ignoreSurroundingSpaces ignoreNamespace"
          + " wildcardColName useLegacyXMLParser ";

  private static final String PACKAGE = "org.apache.spark.sql.catalyst.xml.";

  /** The options that Linewise's conversions follow only at these values. */
  private static final Map<String, String> USUAL =
      Map.of(
          "excludeAttribute",
          "false",
          "ignoreSurroundingSpaces",
          "true",
          "ignoreNamespace",
          "false",
          "locale",
          "en-US",
          "wildcardColName",
          "xs_any");

  private static final boolean HAS_PARSER = sparkClass("StaxXmlParser") != null;

  SparkXml(Map<String, String> options, SQLConf conf) {
    super("xml", options, conf);
  }

  @Override
  ReadOptions translate(ReadOptions own, StructType data) {
    String tag = options.text("rowTag");
    if (tag == null) {
      throw new UsageException(
          "linewise-xml needs rowTag; set it to the name of the elements that are rows");
    }
    USUAL.forEach(
        (name, usual) -> {
          if (options.differs(name, usual) && !hasParser()) {
            throw options.refusal(name, usual + ", or use Spark 4");
          }
        });
    boolean anyPrefix = options.flag("ignoreNamespace", false) && !tag.contains(":");
    ReadOptions read = parsing(own, "xml").with(Option.TAG, anyPrefix ? "*:" + tag : tag);
    String nullValue = options.text("nullValue");
    return nullValue == null || nullValue.contains(",")
        ? read
        : read.with(Option.MISSING, nullValue);
  }

  @Override
  String source(StructType data, String column) {
    return column;
  }

  @Override
  boolean readsWholeRecords() {
    return true;
  }

  @Override
  public XmlValues conversion() {
    return new XmlValues(
        options.text("attributePrefix", "_"),
        options.text("valueTag", "_VALUE"),
        caseSensitive,
        hasParser());
  }

  @Override
  public boolean converts(StructType columns) {
    return super.converts(columns)
        && USUAL.entrySet().stream()
            .noneMatch(usual -> options.differs(usual.getKey(), usual.getValue()))
        && !options.text("nullValue", "").contains(",")
        && !columns.catalogString().contains("xs_any:");
  }

  @Override
  public StructType infer(Sample sample) {
    boolean usual =
        converts(new StructType())
            && options.flag("inferSchema", true)
            && infersAsUsual()
            && !options.flag("prefersDecimal", false);
    boolean alone = !hasParser();
    Sample.Inferred own = usual ? sample.types(conversion()) : null;
    if (own != null && (alone || own.isSparks())) {
      return own.hasBadRecords() ? withCorruptColumn(own.schema()) : own.schema();
    }
    if (alone) {
      throw new UsageException(
          "inferSchema, preferDate and prefersDecimal need Spark 4 for XML; leave them out, or give"
              + " a schema");
    }
    SparkSession session = sample.session();
    // The types that Spark finds depend on the order of a file's records, so one task reads them
    // all.
    Object records =
        session.createDataset(
            sample.records(false).coalesce(Math.max(1, sample.files().size())).rdd(),
            Encoders.STRING());
    DataFrameReader reader = session.read().options(ofRecords().values());
    try {
      Method read = DataFrameReader.class.getMethod("xml", Dataset.class);
      return ((Dataset<?>) requireNonNull(Scala.invoke(read, reader, records))).schema();
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  @Nullable Parser parser(PortedQuery query) {
    Class<?> parserClass = sparkClass("StaxXmlParser");
    if (parserClass == null) {
      if (!converts(query.parsed())) {
        throw new UsageException(
            "these types, time formats or this nullValue need Spark 4 for XML; read the columns as"
                + " STRING");
      }
      return null;
    }
    Object settings =
        Scala.call(
            Scala.module(requireNonNull(sparkClass("XmlOptions$"))),
            "apply",
            ofRecords().forSpark());
    Object parser = Scala.make(parserClass, query.parsed(), requireNonNull(settings));
    var parse =
        (Function1<String, scala.Option<InternalRow>>) requireNonNull(Scala.call(parser, "parse"));
    return record -> {
      var row = parse.apply(record.toString());
      return Scala.seq(row.isDefined() ? List.of(row.get()) : List.of());
    };
  }

  @Override
  boolean hasParser() {
    return HAS_PARSER;
  }

  private static @Nullable Class<?> sparkClass(String name) {
    try {
      return Class.forName(PACKAGE + name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
