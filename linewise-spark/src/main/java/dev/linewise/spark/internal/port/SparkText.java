package dev.linewise.spark.internal.port;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.ConversionPolicy;
import java.util.Map;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Spark's {@code text}: each line is a row of one string, with its bytes as they are. */
final class SparkText extends SparkFormat {
  private static final long serialVersionUID = 1;

  SparkText(Map<String, String> options, SQLConf conf) {
    super("text", options, conf);
  }

  @Override
  ReadOptions translate(ReadOptions own, StructType data) {
    if (options.flag("wholetext", false)) {
      throw options.refusal(
          "wholetext", "false, or use Spark's own text, since a whole file has no line number");
    }
    if (options.differs("encoding", "UTF-8") && options.has("lineSep")) {
      throw options.refusal("encoding", "UTF-8 with lineSep, or use Spark's own text");
    }
    if (data.size() > 1
        || (data.size() == 1 && !(data.apply(0).dataType() instanceof StringType))) {
      throw new UsageException(
          "linewise-text reads one STRING column; give no schema, or such a one");
    }
    ReadOptions raw = own.with(Option.CHARSET, ReadOptions.RAW_CHARSET);
    String separator = options.text("lineSep");
    return separator == null
        ? raw.with(Option.FORMAT, "lines")
        : raw.with(Option.FORMAT, "multiline").withSeparator(separator);
  }

  @Override
  String source(StructType data, String column) {
    return FieldNames.TEXT;
  }

  @Override
  public ConversionPolicy conversion() {
    return ConversionPolicy.Exact.RULES;
  }

  @Override
  public StructType infer(Sample sample) {
    return new StructType().add("value", DataTypes.StringType);
  }

  @Override
  public boolean hasFixedColumns() {
    return true;
  }

  /** No line is bad. */
  @Override
  @Nullable Parser parser(PortedQuery query) {
    return null;
  }

  @Override
  boolean compares(Object value, boolean ordered) {
    return true;
  }

  @Override
  public boolean converts(StructType columns) {
    return true;
  }
}
