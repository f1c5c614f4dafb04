package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The charset in {@code <?xml version="1.0" encoding="ISO-8859-1"?>}. */
final class Declaration {
  private static final int LONGEST = 256;
  private static final Pattern ENCODING =
      Pattern.compile("\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([A-Za-z0-9][\\w.:-]*)[\"']");

  private Declaration() {}

  /** Null if the file's first bytes declare no charset that Java has. */
  static @Nullable Charset charset(byte[] head) {
    String text = new String(head, ISO_8859_1);
    if (text.startsWith("<\0?\0") || text.startsWith("\0<\0?")) {
      return head[0] == 0 ? UTF_16BE : UTF_16LE;
    }
    Matcher declared = ENCODING.matcher(text);
    if (!declared.lookingAt() || !Charset.isSupported(declared.group(1))) {
      return null;
    }
    // Files that were built in a string often claim UTF-16, which what was just read cannot be.
    Charset charset = Charset.forName(declared.group(1));
    return new String(head, charset).contains("<?xml") ? charset : UTF_8;
  }

  /** Throws if the file declares a charset that Java lacks, and no other is set. */
  static void refuseUnknownCharset(Preamble preamble, ReadOptions options) {
    Window top = preamble.peek(LONGEST);
    String text = new String(top.bytes, top.from, Math.min(LONGEST, top.size()), ISO_8859_1);
    Matcher declared = ENCODING.matcher(text);
    if (!options.isSet(Option.CHARSET)
        && declared.lookingAt()
        && !Charset.isSupported(declared.group(1))) {
      throw preamble.error(
          0,
          Problem.malformed(
              "the declared encoding " + Texts.quoted(declared.group(1)) + " is not known",
              "set {charset} to the file's, such as windows-1252"));
    }
  }
}
