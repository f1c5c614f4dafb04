package dev.linewise.spark.internal.port;

/** Matches brackets in JSON as Spark takes it, which may have single quotes and comments. */
final class LenientJson {
  private LenientJson() {}

  /** Whether the bracket that a record opens with, if any, is closed by its last byte. */
  static boolean isOneValue(byte[] json, boolean singleQuotes, boolean comments) {
    if (json[0] != '{' && json[0] != '[') {
      return true;
    }
    int depth = 0;
    byte before = 0;
    for (int at = 0; at < json.length; at++) {
      byte token = json[at];
      // An apostrophe where no string can start only makes its record bad.
      if (token == '"' || (token == '\'' && singleQuotes && "{[,:".indexOf(before) >= 0)) {
        at = closingQuote(json, at);
      } else if (token == '/' && comments && at + 1 < json.length) {
        at = commentEnd(json, at);
        continue;
      } else if (token == '{' || token == '[') {
        depth++;
      } else if ((token == '}' || token == ']') && --depth == 0) {
        return at == json.length - 1;
      }
      before = token > ' ' || token < 0 ? token : before;
    }
    return false;
  }

  private static int closingQuote(byte[] json, int open) {
    int at = open + 1;
    while (at < json.length && json[at] != json[open]) {
      at += json[at] == '\\' ? 2 : 1;
    }
    return at;
  }

  /** The last byte of the comment that a slash opens; the slash itself if it opens none. */
  private static int commentEnd(byte[] json, int slash) {
    int at = slash;
    if (json[slash + 1] == '/') {
      while (at < json.length && json[at] != '\n' && json[at] != '\r') {
        at++;
      }
    } else if (json[slash + 1] == '*') {
      at += 3;
      while (at < json.length && (json[at - 1] != '*' || json[at] != '/')) {
        at++;
      }
    }
    return at;
  }
}
