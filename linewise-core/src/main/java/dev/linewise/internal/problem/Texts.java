package dev.linewise.internal.problem;

import dev.linewise.internal.bytes.RawText;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Puts users' text into messages. */
public final class Texts {
  private static final int LONGEST_QUOTE = 60;
  private static final int LONGEST_LIST = 30;

  private Texts() {}

  /** The text with escapes for what would move a terminal's cursor or reorder what it shows. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\t\n\r".indexOf(c);
      boolean layout = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
      if (named >= 0) {
        out.append('\\').append("tnr".charAt(named));
      } else if (RawText.isByte(text, i)) {
        out.append("\\x").append(Integer.toHexString(c & 0xff));
      } else if (Character.isISOControl(c) || layout) {
        out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** The value in quotes, cut short if it is long. */
  public static String quoted(String value) {
    if (value.codePointCount(0, value.length()) <= LONGEST_QUOTE) {
      return "'" + value + "'";
    }
    return "'" + value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE)) + "...'";
  }

  /** The message for an option or a flag whose value is wrong. */
  public static String cannotBe(String name, String value, String expected) {
    return name + " cannot be " + quoted(value) + "; give " + expected;
  }

  /** A count with its noun, as in "1 line" and "2 lines". */
  public static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }

  /** The values quoted, with commas between, cut short if they are many. */
  public static String listed(List<String> values) {
    List<String> shown = values.stream().limit(LONGEST_LIST).map(Texts::quoted).toList();
    int more = values.size() - shown.size();
    return String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
  }

  /** The candidate that {@code word} is a slip of the fingers for; null if none is that near. */
  public static @Nullable String nearMiss(String word, List<String> candidates) {
    String typed = letters(word);
    String nearest = null;
    int fewest = typed.length() < 6 ? 2 : 3;
    for (String candidate : candidates) {
      int edits = new DamerauLevenshteinDistance(fewest).apply(typed, letters(candidate));
      if (edits >= 0 && edits < fewest) {
        nearest = candidate;
        fewest = edits;
      }
    }
    return nearest;
  }

  /** "did you mean X? " for a near miss; else nothing. */
  public static String didYouMean(String word, List<String> candidates) {
    String meant = nearMiss(word, candidates);
    return meant == null ? "" : "did you mean " + meant + "? ";
  }

  private static String letters(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }
}
