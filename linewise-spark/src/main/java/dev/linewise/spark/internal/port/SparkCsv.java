package dev.linewise.spark.internal.port;

import static java.util.stream.Collectors.joining;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.csv.CSVExprUtils;
import org.apache.spark.sql.catalyst.csv.CSVInferSchema;
import org.apache.spark.sql.execution.datasources.csv.CSVUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's {@code csv}: columns are found by their place, and an empty cell is null. */
final class SparkCsv extends SparkFormat {
  private static final long serialVersionUID = 1;

  static final String OPTIONS =
      "sep delimiter quote escape charToEscapeQuoteEscaping comment header enforceSchema"
          + " inferSchema preferDate nullValue emptyValue nanValue positiveInf negativeInf"
          + " ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace unescapedQuoteHandling maxColumns"
          + " maxCharsPerColumn inputBufferSize columnPruning ";

  private static final int THREADS = 16;

  private final boolean prunes;
  private final CsvCells cells;

  SparkCsv(Map<String, String> given, SQLConf conf) {
    super("csv", given, conf);

    prunes =
        options.flag("columnPruning", conf.csvColumnPruning() && !options.flag("multiLine", false));
    cells = new CsvCells(options);
  }

  @Override
  ReadOptions translate(ReadOptions own, StructType data) {
    String quote = options.text("quote", "\"");
    String escape = options.text("escape", "\\");
    if (!options.text("charToEscapeQuoteEscaping", escape).equals(escape)) {
      throw options.refusal(
          "charToEscapeQuoteEscaping", "the same as escape, or use Spark's own csv");
    }
    ReadOptions read =
        parsing(own, "csv")
            .with(Option.VERBATIM, "true")
            .with(Option.TOTALS, "keep")
            .withHeader(options.flag("header", false))
            .withDelimiter(
                CSVExprUtils.toDelimiterStr(options.text("sep", options.text("delimiter", ","))))
            .with(Option.QUOTE, CsvCells.isNone(quote) ? "none" : quote);
    if (!CsvCells.isNone(quote) && !CsvCells.isNone(escape)) {
      read = read.with(Option.ESCAPE, escape);
    }
    String comment = options.text("comment", "");
    if (comment.length() > 1) {
      throw options.refusal("comment", "one character");
    }
    read =
        CsvCells.isNone(comment) ? read : read.with(Option.COMMENT, comment.replace("\\", "\\\\"));
    return data.isEmpty()
        ? read
        : read.with(
            Option.COLUMNS,
            IntStream.range(0, data.size()).mapToObj(SparkCsv::place).collect(joining(",")));
  }

  private static String place(int index) {
    return "c" + (index + 1);
  }

  @Override
  String source(StructType data, String column) {
    return place(data.fieldIndex(column));
  }

  @Override
  public ConversionPolicy conversion() {
    return cells;
  }

  /** As in Spark, the first row of the largest file gives the names. */
  @Override
  public StructType infer(Sample sample) {
    List<InputFile> files =
        sample.files().stream()
            .sorted(Comparator.comparingLong(InputFile::length).reversed())
            .toList();
    String first = files.stream().flatMap(file -> firstRow(file).stream()).findFirst().orElse(null);
    if (first == null) {
      return new StructType();
    }
    CsvParser parser = tokenizer();
    String[] names = CSVUtils.makeSafeHeader(parser.cells(first), caseSensitive, parser.settings());
    CSVInferSchema rules = new CSVInferSchema(parser.settings());
    DataType[] types = new DataType[names.length];
    Arrays.fill(types, DataTypes.StringType);
    if (options.flag("inferSchema", false)) {
      Sample table = sample.with(readOptions(new StructType(rules.toStructFields(types, names))));
      types =
          Arrays.stream(types(table, names, first).fields())
              .map(StructField::dataType)
              .toArray(DataType[]::new);
      // To Spark's inference, a header that is not the same as the first is data.
      for (Optional<String> header :
          options.flag("header", false) && !options.flag("multiLine", false)
              ? Parallel.mapFiles(files, THREADS, SparkCsv::firstRow)
              : List.<Optional<String>>of()) {
        if (header.isPresent() && !header.get().equals(first)) {
          types = rules.inferRowType(types, parser.cells(header.get()));
        }
      }
    }
    return new StructType(rules.toStructFields(types, names));
  }

  private static Optional<String> firstRow(InputFile file) {
    return Optional.ofNullable(
        file.with(ReadOptions.defaults().withHeader(true)).syntax().headerText());
  }

  private StructType types(Sample table, String[] names, String first) {
    boolean usual = converts(new StructType()) && infersAsUsual() && cells.areAsWritten();
    // Spark's inference passes over each line that equals the header, unless it reads whole files.
    boolean skipsRepeats = options.flag("header", false) && !options.flag("multiLine", false);
    Sample.Inferred own =
        usual
            ? table.types(skipsRepeats ? new CsvCells(options, tokenizer().cells(first)) : cells)
            : null;
    if (own != null && own.isSparks()) {
      return own.schema();
    }
    String header = skipsRepeats ? first : "";
    CsvParser parser = tokenizer();
    var rows = table.records(false).filter(row -> !row.equals(header)).map(parser::cells);
    return new CSVInferSchema(parser.settings()).infer(rows.rdd(), names);
  }

  @Override
  Parser parser(PortedQuery query) {
    // Spark sees a row's width only without pruning, and would else give nulls for a short row.
    boolean strict = mode() == null && query.mode() == Mode.FAILFAST;
    return new CsvParser(options, prunes && !strict, query.data(), query.parsed());
  }

  private CsvParser tokenizer() {
    return new CsvParser(options, false, new StructType(), new StructType());
  }

  /** Spark changes line ends in cells, rounds decimals, and must be asked about a null's text. */
  @Override
  boolean compares(Object value, boolean ordered) {
    return cells.areAsWritten()
        && (value instanceof String text
            ? text.chars().allMatch(c -> c >= ' ')
            : !(value instanceof BigDecimal) && !options.differs("nullValue", ""));
  }

  @Override
  public void check(InputFile file, StructType data) {
    String header = options.flag("enforceSchema", true) ? null : file.syntax().headerText();
    if (header == null) {
      return;
    }
    List<String> found = Arrays.stream(tokenizer().cells(header)).map(String::valueOf).toList();
    List<String> expected = List.of(data.fieldNames());
    if (!folded(found).equals(folded(expected))) {
      throw new DataException(
          file.name(),
          0,
          "the header has "
              + Texts.listed(found)
              + ", and the schema "
              + Texts.listed(expected)
              + "; correct either, or set enforceSchema to true");
    }
  }

  private List<String> folded(List<String> names) {
    return caseSensitive
        ? names
        : names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
