package dev.linewise.spark.internal.port;

import dev.linewise.spark.internal.bridge.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Spark's parser of a CSV row. It takes either an escape character or doubled quotes, where
 * Linewise takes both, so each row goes to a parser that is set for what the row uses.
 */
final class CsvParser implements SparkFormat.Parser, Serializable {
  private static final long serialVersionUID = 1;

  private final PortOptions options;
  private final boolean prunes;
  private final StructType data;
  private final StructType wanted;
  private final String quote;
  private final String escape;
  private final boolean multiLine;
  private transient @Nullable UnivocityParser escaping;
  private transient @Nullable UnivocityParser doubling;

  CsvParser(PortOptions options, boolean prunes, StructType data, StructType wanted) {
    this.options = options.text("quote", "").equals("none") ? options.with("quote", "") : options;
    this.prunes = prunes;
    this.data = data;
    this.wanted = wanted;
    quote = this.options.text("quote", "\"");
    escape = options.text("escape", "\\");
    multiLine = options.flag("multiLine", false);
  }

  CSVOptions settings() {
    return settings(options);
  }

  @Override
  public scala.collection.Iterable<InternalRow> parse(UTF8String record) {
    String text = record.toString();
    var row = parserOf(text).parse().apply(multiLine ? text.replace("\r\n", "\n") : text);
    return Scala.seq(row.isDefined() ? List.of(row.get()) : List.of());
  }

  String[] cells(String row) {
    String[] cells = parserOf(row).tokenizer().parseLine(row);
    return cells == null ? new String[0] : cells;
  }

  private UnivocityParser parserOf(String row) {
    if (!CsvCells.isNone(quote)
        && row.contains(quote + quote)
        && (escape.isEmpty() || !row.contains(escape + quote))) {
      doubling =
          doubling != null
              ? doubling
              : new UnivocityParser(data, wanted, settings(options.with("escape", quote)));
      return doubling;
    }
    escaping = escaping != null ? escaping : new UnivocityParser(data, wanted, settings());
    return escaping;
  }

  /**
   * The row has been found already, so the parser must not look for the file's kind of line end.
   */
  private CSVOptions settings(PortOptions given) {
    PortOptions ofRow =
        given.with("multiLine", "false").with("columnPruning", Boolean.toString(prunes));
    return new CSVOptions(ofRow.forSpark(), prunes, given.text("timeZone", ""));
  }
}
