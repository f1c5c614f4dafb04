package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.data.Dataset;
import dev.linewise.benchmarks.data.JsonArray;
import dev.linewise.benchmarks.data.Shape;
import dev.linewise.benchmarks.data.SmallFiles;
import java.util.List;
import java.util.Map;

/**
 * An aggregation that every engine can be asked for: by odd and even line on a file of bare
 * numbers, and otherwise the amounts by city.
 *
 * @param options what Linewise is told about the input
 */
public record Work(
    String name, String title, Shape shape, Dataset dataset, Map<String, String> options) {
  /** Finds the city and the amount in a log line, in a dialect that every engine reads. */
  static final String LOG_PATTERN = "city=([A-Za-z]+) amount=([0-9.]+)";

  public static final Work INTEGERS = of("integers", "odd/even, integers", Shape.INTEGERS);
  private static final Work DECIMALS = of("decimals", "odd/even, signed decimals", Shape.DECIMALS);
  public static final Work CSV = of("csv", "by city, CSV with quoted line ends", Shape.CSV);
  public static final Work CRLF = of("crlf", "by city, CSV with CRLF", Shape.CRLF);
  private static final Work KV = of("kv", "by key, key and value", Shape.KV);
  public static final Work JSONL = of("jsonl", "by city, JSON Lines", Shape.JSONL);
  public static final Work IRREGULAR =
      of("irregular", "by city, irregular JSON Lines", Shape.IRREGULAR);
  public static final Work FLAT = of("flat", "by city, flat JSON Lines", Shape.FLAT);
  public static final Work NESTED =
      of("nested", "by city, nested JSON Lines with escapes", Shape.NESTED);
  public static final Work DOCUMENT =
      new Work(
          "document",
          "by city, the same as one JSON array",
          Shape.NESTED,
          new JsonArray(Shape.NESTED),
          Map.of());
  public static final Work TRIPS = of("trips", "by zone, CSV of 15 numbers and times", Shape.TRIPS);
  public static final Work TINY_FILES =
      new Work(
          "tiny-files",
          "odd/even, 20,000 files of 100 bytes",
          Shape.INTEGERS,
          new SmallFiles(Shape.INTEGERS, 100),
          Map.of());
  public static final Work EXPLODE =
      of("explode", "by city, the items of JSON orders", Shape.ORDERS)
          .with(Map.of("explode", "items"));
  public static final Work POSTS =
      of("entities", "an XML attribute full of entities", Shape.POSTS).with(Map.of("tag", "row"));
  public static final Work XML = of("xml", "by city, XML", Shape.XML).with(Map.of("tag", "order"));
  public static final Work PSEUDO_XML =
      of("pseudo-xml", "by city, pseudo-XML", Shape.XML)
          .with(Map.of("format", "pseudo-xml", "tag", "order"));
  public static final Work MULTILINE =
      of("multiline", "by city, four-line records", Shape.MULTILINE)
          .with(
              Map.of(
                  "format", "multiline",
                  "start", "^order ",
                  "pattern", "city: (?<city>\\w+)\\s+amount: (?<amount>\\S+)"));

  /** The filter is SQL too. */
  public static final Work WHERE =
      of("where", "by city, a filter on two of 15 CSV columns", Shape.SALES)
          .with(Map.of("where", "status = 'paid' and quantity >= 4"));

  public static final Work GBK = of("gbk", "by key, GBK", Shape.GBK).with(Map.of("charset", "GBK"));

  /** The shapes that every interface is timed on. */
  public static final List<Work> EVERYWHERE =
      List.of(
          INTEGERS,
          DECIMALS,
          CSV,
          KV,
          XML,
          JSONL,
          of("long-numbers", "odd/even, 17-digit numbers", Shape.LONG_NUMBERS),
          of("exponents", "odd/even, numbers with exponents", Shape.EXPONENTS),
          of("tsv", "by city, TSV", Shape.TSV),
          CRLF,
          of("quoted", "by city, fully quoted CSV", Shape.QUOTED),
          of("wide", "by city, CSV of 200 columns", Shape.WIDE),
          of("many-groups", "by key, a million groups", Shape.MANY_GROUPS),
          of("chinese", "by key, long Chinese keys", Shape.CHINESE),
          of("pattern", "by city, a pattern in log lines", Shape.LOG)
              .with(Map.of("pattern", "city=(?<city>[A-Za-z]+) amount=(?<amount>[0-9.]+)")),
          new Work(
              "small-files",
              "by city, 20,000 TSV files",
              Shape.TSV,
              new SmallFiles(Shape.TSV),
              Map.of()));

  private static Work of(String name, String title, Shape shape) {
    return new Work(name, title, shape, shape, Map.of());
  }

  private Work with(Map<String, String> options) {
    return new Work(name, title, shape, dataset, options);
  }

  boolean isOddEven() {
    return shape.suffix().equals(".txt") && options.isEmpty();
  }

  boolean isKeyValue() {
    return shape.suffix().equals(".kv");
  }

  String key() {
    return switch (shape) {
      case NESTED -> "actor.city";
      case POSTS -> "@City";
      default -> isKeyValue() ? "key" : "city";
    };
  }

  String value() {
    return switch (shape) {
      case NESTED -> "total.amount";
      case ORDERS -> "items.amount";
      case POSTS -> "@Score";
      default -> isKeyValue() ? "value" : "amount";
    };
  }

  /** The narrowest SQL type that holds the values. */
  String valueType() {
    return shape == Shape.INTEGERS ? "BIGINT" : "DOUBLE";
  }

  /** What stands between the cells of a table or a key and its value. */
  String delimiter() {
    return shape.suffix().equals(".csv") ? "," : "\t";
  }

  boolean hasHeader() {
    return !shape.header().isEmpty();
  }

  /** All columns of a table, or just the key and the value. */
  List<String> columns() {
    return hasHeader()
        ? List.of(shape.header().replace("\"", "").split(delimiter()))
        : List.of(key(), value());
  }
}
