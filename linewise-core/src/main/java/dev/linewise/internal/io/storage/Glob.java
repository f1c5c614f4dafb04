package dev.linewise.internal.io.storage;

import dev.linewise.UsageException;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.BitSet;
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

  /** The length of the folder in which a glob starts, with its slash; all of a plain path. */
  static int rootLength(String path) {
    int wildcard = firstWildcard(path);
    return wildcard < 0 ? path.length() : path.lastIndexOf('/', wildcard) + 1;
  }

  /**
   * Whether a glob reaches into the folders below one that it has entered, and rules none out by
   * name. One listing of all depths then costs less than one of each folder.
   */
  static boolean isOpenBelow(String glob, String folder) {
    String[] steps = glob.split("/");
    int depth = folder.isEmpty() ? 0 : folder.split("/").length;
    for (int i = 0; i < steps.length; i++) {
      if (steps[i].contains("**")) {
        return true;
      }
      if (i >= depth && i < steps.length - 1 && !steps[i].matches("([^=]*=)?\\*")) {
        return false;
      }
    }
    return depth < steps.length - 1;
  }

  /** The places in a glob up to which a folder's path fits it. They decide what fits below. */
  static BitSet progress(String glob, String folder) {
    BitSet places = new BitSet();
    int braces = 0;
    for (int end = 0; end < glob.length(); end++) {
      char c = glob.charAt(end);
      end += c == '\\' ? 1 : 0;
      braces += c == '{' ? 1 : c == '}' && braces > 0 ? -1 : 0;
      if (c == '/' || (c == '*' && glob.startsWith("**", end - 1))) {
        String start = glob.substring(0, end + 1) + "}".repeat(braces);
        places.set(end + 1, compile("", start, "").matcher(folder).matches());
      }
    }
    places.set(0, folder.isEmpty());
    places.set(glob.length() + 1, withContents(glob).matcher(folder).matches());
    return places;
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
