package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.contenders.Contender.Program;
import java.util.List;

/** Peers from the shell, in the C locale, which is their fastest. */
public final class UnixTools {
  private static final Output COUNT = new Output.Counts(0, 0);
  private static final String PRINT_GROUPS =
      " END { for (k in n) printf \"%s\\t%d\\t%.17g\\n\", k, n[k], s[k] }'";

  public static final Program WC = shell("wc -l", COUNT, "exec wc -l < \"$1\"");
  public static final Program WC_OF_PIPE = shell("wc -l", COUNT, "exec wc -l");
  public static final Program WC_OF_FOLDER =
      shell("cat and wc -l", COUNT, "cd \"$1\" && cat -- * | wc -l");
  public static final Program CAT_N = shell("cat -n", Output.WORDS, "exec cat -n \"$1\"");
  public static final Program NUMBERED_TAIL =
      shell("cat -n and tail", Output.WORDS, "cat -n \"$1\" | tail -n 100");
  public static final Program TR = shell("tr -d", Output.WORDS, "exec tr -d '\\r' < \"$1\"");
  public static final Program AWK_ON_TAGS =
      shell(
          "awk",
          Output.GROUPS,
          "exec awk -F '[<>]' '/<order / { n[$5]++; s[$5] += $9 }" + PRINT_GROUPS + " \"$1\"");
  public static final Program AWK_ON_FOLDER =
      shell(
          "awk",
          Output.GROUPS,
          "cd \"$1\" && exec awk '{ k = FNR % 2 ? \"odd\" : \"even\"; n[k]++; s[k] += $1 }"
              + PRINT_GROUPS
              + " *");
  public static final Program AWK_ON_MULTILINE =
      shell(
          "awk",
          Output.GROUPS,
          "exec awk '$1 == \"city:\" { k = $2 } $1 == \"amount:\" { n[k]++; s[k] += $2 }"
              + PRINT_GROUPS
              + " \"$1\"");
  public static final Program ICONV_AND_AWK =
      shell(
          "iconv and awk",
          Output.GROUPS,
          "iconv -f GBK -t UTF-8 \"$1\" | awk -F '\\t' '{ n[$1]++; s[$1] += $2 }" + PRINT_GROUPS);
  public static final Program SED =
      new Program(
          "sed",
          Output.WORDS,
          input ->
              List.of(
                  "env",
                  "LC_ALL=C",
                  "sed",
                  "-n",
                  Range.nearEndOf(input).sedScript(),
                  input.toString()));

  public static final Program GZIP_AND_SED =
      new Program(
          "gzip -dc and sed",
          Output.WORDS,
          input ->
              List.of(
                  "env",
                  "LC_ALL=C",
                  "sh",
                  "-c",
                  "gzip -dc \"$1\" | sed -n \"$2\"",
                  "sh",
                  input.toString(),
                  Range.nearEndOf(input).sedScript()));

  private UnixTools() {}

  /**
   * The expression holds no single quote. Writing to /dev/null, grep would stop at a first match.
   */
  public static Program grep(String regex) {
    return shell("grep -n", Output.WORDS, "grep -nE '" + regex + "' \"$1\" | cat");
  }

  /** A shell script that has the input's path in {@code $1}. */
  public static Program shell(String label, Output output, String script) {
    return new Program(
        label,
        output,
        input -> List.of("env", "LC_ALL=C", "sh", "-c", script, "sh", input.toString()));
  }
}
