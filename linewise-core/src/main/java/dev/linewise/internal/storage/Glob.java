package dev.linewise.internal.storage;

import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Globs over paths and URIs: {@code *} and {@code ?} within a name, {@code **} across folders,
 * {@code [a-z]}, <code>{a,b}</code>, and {@code \} before a character that means itself.
 */
public final class Glob {
  private Glob() {}

  /** The place of the first special character; -1 if the path is plain. */
  public static int firstWildcard(String path) {
    for (int i = 0; i < path.length(); i++) {
      if ("*?[{\\".indexOf(path.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  /** The paths that fit a glob, and all below them. The empty glob stands for the folder itself. */
  public static Pattern withContents(String glob) {
    return compile("", glob, glob.isEmpty() || glob.endsWith("/") ? ".*" : "(?:/.*)?");
  }

  /** The glob as a regular expression, between two others. */
  public static Pattern compile(String before, String glob, String after) {
    StringBuilder regex = new StringBuilder();
    int braces = 0;
    for (int i = 0; i < glob.length(); i++) {
      int c = glob.codePointAt(i);
      int classEnd = c == '[' ? glob.indexOf(']', i + 2) : -1;
      if (glob.startsWith("**", i)) {
        boolean folders = glob.startsWith("**/", i) && (i == 0 || glob.charAt(i - 1) == '/');
        regex.append(folders ? "(?:.*/)?" : ".*");
        i += folders ? 2 : 1;
      } else if (c == '*' || c == '?') {
        regex.append(c == '*' ? "[^/]*" : "[^/]");
      } else if (classEnd > 0) {
        regex.append(characterClass(glob.substring(i + 1, classEnd)));
        i = classEnd;
      } else if (c == '{' || (braces > 0 && (c == ',' || c == '}'))) {
        braces += c == '{' ? 1 : c == '}' ? -1 : 0;
        regex.append(c == '{' ? "(?:" : c == ',' ? "|" : ")");
      } else {
        int literal = c == '\\' && i + 1 < glob.length() ? glob.codePointAt(++i) : c;
        regex.append(Pattern.quote(Character.toString(literal)));
        i += Character.charCount(literal) - 1;
      }
    }
    try {
      return Pattern.compile(before + "(?:" + regex + ")" + after, Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          Texts.quoted(glob) + " is no glob; close its brackets, or put \\ before them");
    }
  }

  /** Only a leading {@code !} or {@code ^} and a dash are special, and no class fits a slash. */
  private static String characterClass(String inside) {
    boolean negated = inside.length() > 1 && "!^".indexOf(inside.charAt(0)) >= 0;
    String members = inside.substring(negated ? 1 : 0).replaceAll("[\\[\\]\\\\&^]", "\\\\$0");
    return "(?!/)[" + (negated ? "^" : "") + members + "]";
  }

  /** Cuts a list of paths at the commas that are neither in braces nor written {@code \,}. */
  public static List<String> splitList(String paths) {
    List<String> parts = new ArrayList<>();
    int braces = 0;
    int start = 0;
    for (int i = 0; i <= paths.length(); i++) {
      char c = i < paths.length() ? paths.charAt(i) : ',';
      braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (c == '\\' && i + 1 < paths.length()) {
        i++;
      } else if (c == ',' && (braces <= 0 || i == paths.length())) {
        parts.add(paths.substring(start, i).replace("\\,", ","));
        start = i + 1;
      }
    }
    return parts;
  }
}
