package dev.linewise.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The kinds of text file. Each has an even number of rows, so copies of it keep their parity. */
@SuppressWarnings("ImmutableEnumChecker") // The row writers hold no state.
public enum Shape implements Dataset {
  INTEGERS(".txt", t -> t.digits(1, 7).add("\n")),
  DECIMALS(".txt", t -> t.sign().digits(1, 5).fraction(1, 3).add("\n")),
  LONG_NUMBERS(".txt", t -> t.sign().digits(1, 1).fraction(16, 16).add("\n")),
  EXPONENTS(".txt", t -> t.sign().digits(1, 1).fraction(1, 8).add("e").between(-12, 12).add("\n")),
  LOG(".log", Shape::logLine),
  ACCESS(".log", FilteredRows::access),
  LONG_LINES(".txt", t -> t.words(1_000, 300_000).add("\n")),
  KV(".kv", t -> t.city().add("\t").amount().add("\n")),
  MANY_GROUPS(".kv", t -> t.add("user").between(1, 1_000_000).add("\t").amount().add("\n")),
  CHINESE(".kv", t -> t.chineseAddress().add("\t").amount().add("\n")),
  GBK(".kv", CHINESE.row),
  CSV(".csv", "id,city,amount,note\n", Shape::rowWithQuotedLineEnds, ""),
  TSV(".tsv", "id\tcity\tamount\tnote\n", t -> order(t, "", "\t", "\t", "\t", "\n"), ""),
  CRLF(".csv", "id,city,amount,note\r\n", t -> order(t, "", ",", ",", ",", "\r\n"), ""),
  QUOTED(
      ".csv",
      "\"id\",\"city\",\"amount\",\"note\"\n",
      t -> order(t, "\"", "\",\"", "\",\"", "\",\"", "\"\n"),
      ""),
  SALES(".csv", FilteredRows.SALES_HEADER, FilteredRows::sale, ""),
  TRIPS(
      ".csv",
      "vendor,start,end,people,km,rate,city,zone,payment,amount,extra,tax,tip,tolls,total\n",
      Shape::trip,
      ""),
  WIDE(".csv", wideHeader(), Shape::wideRow, ""),
  JSONL(
      ".jsonl",
      t -> order(t, "{\"id\":", ",\"city\":\"", "\",\"amount\":", ",\"note\":\"", "\"}\n")),
  IRREGULAR(".jsonl", Shape::event),
  FLAT(".jsonl", NestedRows::flat),
  NESTED(".jsonl", NestedRows::event),
  ORDERS(".jsonl", NestedRows::order),
  POSTS(".xml", "<posts>\n", NestedRows::post, "</posts>\n"),
  XML(
      ".xml",
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<orders>\n",
      Shape::element,
      "</orders>\n"),
  MULTILINE(".txt", t -> order(t, "order ", "\n  city: ", "\n  amount: ", "\n  note: ", "\n"));

  private static final int CHUNK = 1 << 16;
  private static final int COLUMNS = 200;
  private static final int CITY_COLUMN = 60;
  private static final int AMOUNT_COLUMN = 150;

  private final String suffix;
  private final String header;
  private final Consumer<Text> row;
  private final String footer;

  Shape(String suffix, Consumer<Text> row) {
    this(suffix, "", row, "");
  }

  Shape(String suffix, String header, Consumer<Text> row, String footer) {
    this.suffix = suffix;
    this.header = header;
    this.row = row;
    this.footer = footer;
  }

  /** The first line of a table, without its end; empty for other shapes. */
  public String header() {
    return suffix.equals(".xml") ? "" : header.strip();
  }

  public Charset charset() {
    return this == GBK ? Charset.forName("GBK") : UTF_8;
  }

  public String suffix() {
    return suffix;
  }

  @Override
  public String fileName(String size) {
    return name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + size + suffix;
  }

  @Override
  public void write(Path target, long bytes, DataFolder folder) throws IOException {
    write(target, bytes, new Text(name().hashCode()));
  }

  void write(Path target, long bytes, Text text) throws IOException {
    try (OutputStream out = Files.newOutputStream(target)) {
      text.add(header);
      for (long left = bytes; left > 0; ) {
        do {
          row.accept(text);
          row.accept(text);
        } while (text.length() < Math.min(CHUNK, left / 3));
        byte[] chunk = text.take(charset());
        out.write(chunk);
        left -= chunk.length;
      }
      out.write(text.add(footer).take(charset()));
    }
  }

  /** An id, a city, an amount and a note, with the given text around them. */
  private static void order(
      Text t, String start, String city, String amount, String note, String end) {
    t.add(start).id().add(city).city().add(amount).amount().add(note).words(2, 7).add(end);
  }

  private static void rowWithQuotedLineEnds(Text t) {
    t.id().add(",").city().add(",").amount().add(",");
    if (t.oneIn(5)) {
      t.add("\"")
          .mixedWords(1, 3)
          .add(",\n")
          .mixedWords(1, 2)
          .oneOf("", " \"\"urgent\"\"")
          .add("\"\n");
    } else {
      t.mixedWords(2, 5).add("\n");
    }
  }

  /** Optional members, arrays of any length, escapes, and the amount before or after the city. */
  private static void event(Text t) {
    t.add("{\"id\": ").id().add(", \"user\": {\"name\": \"").words(1, 2).add("\"");
    t.oneOf("", ", \"verified\": true", ", \"email\": null").add("}, \"tags\": [");
    for (String comma = ""; !t.oneIn(3); comma = ", ") {
      t.add(comma).add("\"").words(1, 1).add("\"");
    }
    if (t.oneIn(2)) {
      t.add("], \"city\": \"").city().add("\", \"amount\": ").amount();
    } else {
      t.add("], \"amount\": ").amount().add(", \"city\": \"").city().add("\"");
    }
    if (t.oneIn(2)) {
      t.add(", \"note\": \"")
          .words(2, 7)
          .oneOf("", "\\n", " \\\"urgent\\\"", " caf\\u00e9")
          .add("\"");
    }
    t.add("}\n");
  }

  /** Fifteen columns of numbers and times, as taxis report their trips. */
  private static void trip(Text t) {
    t.between(1, 2);
    for (int time = 0; time < 2; time++) {
      t.add(",2026-03-")
          .between(10, 28)
          .add(" ")
          .between(10, 23)
          .add(":")
          .between(10, 59)
          .add(":")
          .between(10, 59);
    }
    t.add(",")
        .between(1, 6)
        .add(",")
        .between(0, 30)
        .fraction(1, 2)
        .add(",")
        .between(1, 5)
        .add(",")
        .between(1, 265)
        .add(",")
        .between(1, 265)
        .add(",")
        .between(1, 4);
    for (int money = 0; money < 6; money++) {
      t.add(",").between(0, money % 5 == 0 ? 120 : 9).fraction(1, 2);
    }
    t.add("\n");
  }

  private static void element(Text t) {
    t.add("  <order id=\"").id().add("\"><city>").city().add("</city><amount>").amount();
    t.add("</amount><note>").words(4, 10).add("</note></order>\n");
  }

  private static void logLine(Text t) {
    t.add("2026-03-").between(10, 28).add("T").between(10, 23).add(":").between(10, 59);
    t.add(":").between(10, 59).add("Z ").oneOf("INFO", "INFO", "INFO", "WARN", "DEBUG");
    t.add(" 10.0.").between(0, 255).add(".").between(1, 254).add(" city=").city();
    t.add(" amount=").amount().add(" ").words(3, 12).add("\n");
  }

  private static String wideHeader() {
    return IntStream.range(0, COLUMNS)
        .mapToObj(i -> i == CITY_COLUMN ? "city" : i == AMOUNT_COLUMN ? "amount" : "f" + i)
        .collect(joining(",", "", "\n"));
  }

  private static void wideRow(Text t) {
    for (int i = 0; i < COLUMNS; i++) {
      switch (i) {
        case CITY_COLUMN -> t.city();
        case AMOUNT_COLUMN -> t.amount();
        default -> t.digits(1, 6);
      }
      t.add(i == COLUMNS - 1 ? "\n" : ",");
    }
  }
}
