package dev.linewise.internal.problem;

import java.util.List;
import java.util.Locale;

/** What to say about the name of an option that does not exist. */
public final class OptionHints {
  /**
   * Our option, then what Spark, pandas, DuckDB and others call it, in lower case and without
   * dashes.
   */
  private static final List<String> OTHER_WORDS =
      List.of(
          "delimiter sep delim fieldsep fieldseparator fieldterminator ifs",
          "charset encoding",
          "tag rowtag recordtag element",
          "skip-lines skip skiprows skipheader",
          "skip-footer footer",
          "skip-blank skipblanklines skipempty",
          "header headers hasheader noheader noheaders",
          "columns names colnames columnnames",
          "missing na navalues null nullvalue nullstr nullstring nastrings",
          "quote quotechar quoting",
          "escape escapechar",
          "comment commentchar",
          "decimal dec decimalseparator thousands locale",
          "on-error mode onbadlines ignoreerrors errors",
          "rejects badrecordspath rejectstable",
          "short-rows nullpadding flexible ragged",
          "separator linesep lineterminator recordseparator",
          "where filter",
          "grep regex regexp search",
          "explode unnest flatten",
          "records recordpath jsonpath",
          "non-finite allownonnumericnumbers allownan",
          "format type filetype inputformat",
          "max-record-size maxlinesize maxcharspercolumn maximumobjectsize",
          "widths colspecs",
          "fields select usecols",
          "by groupby",
          "time-zone tz zone",
          "unit currency");

  private OptionHints() {}

  /**
   * The known name that was likely meant, else where to look; empty for a flag, as its command has
   * help. All names start with {@code prefix}.
   */
  public static String advice(String given, String prefix, List<String> known) {
    String word = " " + given.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "") + " ";
    String meant = Texts.nearMiss(given, known);
    for (String words : OTHER_WORDS) {
      String ours = prefix + words.substring(0, words.indexOf(' '));
      if (known.contains(ours) && (words + " ").contains(word)) {
        meant = ours;
      }
    }
    if (meant != null) {
      return "did you mean " + meant + "?";
    }
    return prefix.isEmpty() ? "the manual lists them in options.md." : "";
  }
}
