package dev.linewise.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** How to make samples of one format, dense in what can go wrong: its options and its tokens. */
@SuppressWarnings("StringConcatToTextBlock") // Line ends are tokens here, and must be seen.
public enum Recipe {
  LINES("lines", "a|b1|=", "|pattern=^(?<k>[a-z]*)(?<n>\\d)?|pattern=(?<e>é+)"),
  KV("kv", "a|\t|:|::|é", "|delimiter=::|delimiter=whitespace|delimiter=é"),
  CSV(
      "csv",
      "a|,|,|,|\"|\"\"|\"a\"|,\"|\"\n|\\|\\\"|::|\t|a,b\n|a,b\n|é|\n\ufeff",
      "delimiter=,|delimiter=,|delimiter=,|delimiter=::|delimiter=whitespace|delimiter=é",
      "header=true|header=false",
      "skip-lines=0",
      "||quote=none|loose-quotes=true",
      "||escape=\\",
      "|short-rows=pad",
      "|columns=x,y"),
  CSV_LEFT_TO_ITS_TOP(
      "csv",
      "a|1|,|;|\t|\"|\"a\"|a;b\n"
          + "|1;2\n"
          + "|sep=;\n"
          + "|NA|\n"
          + "Total;3|\n"
          + "sum|1,200|2020;2021\n"
          + "|--;--\n"
          + "|\n"
          + "\ufeff|\n"
          + "\ufeffTotal;3|\u001a",
      "||header=false",
      "|decimal=,",
      "|missing=NA,",
      "|totals=skip"),
  TSV("tsv", "a|1|\t|\t|\"|\t\"|a\t1\n|a\tb\n|\nTotal\t3", "|header=false", "|totals=skip"),
  START("multiline", ">|\n>|a", "start=^>|start=é|start=^$|start=a$", "|pattern=(?<x>a+)"),
  FIXED_WIDTH("fixed-width", "a|ab|aé \n|abc\n", "widths=x:1,y:2|widths=x:3", "|short-rows=pad"),
  GROUPS("multiline", "a|a\n", "lines-per-record=1|lines-per-record=2|lines-per-record=3"),
  SEPARATOR(
      "multiline",
      "a|aa|b|;|\n\n",
      "separator=;|separator=\n"
          + "|separator=\n\n"
          + "|separator=aab|separator=aa|separator=é|separator=\r"),
  JSON_LINES(
      "jsonl",
      "{\"a\":1}\n"
          + "|{\"a\":1}\n"
          + "|{\"a\":\"x\",\"b\":[2]}\n"
          + "|{\"a\":|{\"a\":\"|\"}\n"
          + "|}\n"
          + "|[|]|\"|,|1|null|\\"),
  JSON(
      "json",
      "[|[|]|{\"a\":1},|{\"a\":1},|{\"a\":1}|{\"a\":\"]\\\"},{\\\\\"},|{\"r\":[|]}|{\"a\":[{\"a\":2},{\"a\":3}]},|\"x\":|{|}|\"|,|1|null|\\",
      "||records=r"),
  XML(
      "xml",
      "<r>|</r>|<r>a</r>|<r><a k=\"1\">x</a></r>|<r/>|<s"
          + " k='>'>|</s>|<a>|</a>|<rr/>|<!--|-->|<![CDATA[|]]>|<?p <r>?>|&amp;|&|<r k=\"|\">",
      "tag=r|tag=r,s"),
  PSEUDO_XML(
      "pseudo-xml",
      "<r>|</r>|<r>a</r>|<R k=1>a|</R >|<r/>|<s>|</s>|<a>x</a>|<rr>|<|&|<r k=\"|\">",
      "tag=r|tag=r,s");

  private static final String COMMON_TOKENS =
      "\n|\n|\r\n|\r| |#|\n#|\f|é|上|xxxxxxxxxxxxxxxxxxxxxxx";
  private static final List<String> COMMON_OPTIONS =
      List.of(
          "||line-end=lf",
          "|||skip-lines=1|skip-lines=2",
          "|||skip-footer=1|skip-footer=2",
          "||comment=#|comment=##",
          "|skip-blank=true|skip-blank=false",
          "|on-error=skip|on-error=skip",
          "|||||max-record-size=24");
  private static final List<String> CHARSETS =
      List.of("", "", "", "", "UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "ISO-8859-1");

  private final String format;
  private final String tokens;

  @SuppressWarnings("ImmutableEnumChecker") // always a List.of
  private final List<String> options;

  /** Alternatives have {@code |} between them; an empty one leaves the option unset. */
  Recipe(String format, String tokens, String... options) {
    this.format = format;
    this.tokens = tokens + "|" + COMMON_TOKENS;
    this.options = List.of(options);
  }

  /** Random tokens under random options, in some charset, with or without a byte order mark. */
  public Sample sample(Random random, int mostTokens) {
    // Leaving some tokens out gives files of one terminator, or without quotes, a chance.
    List<String> used = new ArrayList<>(List.of(tokens.split("\\|")));
    used.removeIf(token -> random.nextInt(3) == 0);
    used.add("a");
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(mostTokens + 1); left > 0; left--) {
      text.append(used.get(random.nextInt(used.size())));
    }
    String charset = CHARSETS.get(random.nextInt(CHARSETS.size()));
    String marked = (charset.startsWith("UTF") ? "\ufeff" : "") + text;
    byte[] bytes = marked.getBytes(charset.isEmpty() ? UTF_8 : Charset.forName(charset));
    if (bytes.length > 0 && random.nextInt(8) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) 0xe4;
    }
    Sample sample = withOptions(bytes, random::nextInt);
    return charset.matches("|UTF.*") ? sample : sample.with("charset=" + charset);
  }

  /** The bytes as they are, but that those from 14 to 31 and from 128 to 143 stand for tokens. */
  public Sample sample(byte[] bytes, int from, IntUnaryOperator choice) {
    String[] all = tokens.split("\\|");
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (int i = from; i < bytes.length; i++) {
      int token = bytes[i] < -112 ? bytes[i] + 146 : bytes[i] < 32 ? bytes[i] - 14 : -1;
      content.writeBytes(
          token < 0 ? new byte[] {bytes[i]} : all[token % all.length].getBytes(UTF_8));
    }
    return withOptions(content.toByteArray(), choice);
  }

  private Sample withOptions(byte[] content, IntUnaryOperator choice) {
    Sample sample = Sample.of("sample", content, "format=" + format);
    for (List<String> group : List.of(options, COMMON_OPTIONS)) {
      for (String option : group) {
        String[] alternatives = option.split("\\|");
        String chosen = alternatives[choice.applyAsInt(alternatives.length)];
        sample = chosen.isEmpty() ? sample : sample.with(chosen);
      }
    }
    // Where records have their own fields, none are decoded unless they are named.
    boolean named = format.matches("jsonl?|.*xml") && choice.applyAsInt(4) == 3;
    // Only plain paths let a scanner walk along layouts.
    return !named
        ? sample
        : choice.applyAsInt(2) == 0
            ? sample.reading("a", "b[*]", "a/@k", ".")
            : sample.reading("a", "a/@k");
  }
}
