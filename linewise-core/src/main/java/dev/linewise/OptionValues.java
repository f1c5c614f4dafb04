package dev.linewise;

import dev.linewise.internal.column.time.EpochTimes;
import dev.linewise.internal.column.time.TimePattern;
import dev.linewise.internal.format.text.GroupNames;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.filter.Filter;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Checks and converts option values as users write them. */
final class OptionValues {
  private static final long LARGEST_RECORD = 512L << 20;

  private OptionValues() {}

  /** The value in its one stored spelling, or a {@link UsageException} saying what is expected. */
  static String checked(Option option, String value) {
    if (value.isEmpty() && option != Option.MISSING) {
      throw refusal(option, value, "a value");
    }

    return switch (option.type()) {
      case TEXT -> text(option, value);
      case LIST -> value;
      case ESCAPED -> withoutControls(unescaped(option, value));
      case CHARACTER -> character(option, value);
      case BOOLEAN -> oneOf(option, value, "true", "false");
      case CHOICE -> oneOf(option, value, option.choices().toArray(new String[0]));
      case COUNT, POSITIVE, SIZE -> Long.toString(number(option, value));
      case REGEX -> regex(option, value);
      case CHARSET -> charset(option, value);
    };
  }

  /** A stored value or a default as readers use it: escapes resolved, and sizes in bytes. */
  static String resolved(Option option, String value) {
    if (option.type() == Option.Type.SIZE) {
      return Long.toString(number(option, value));
    }
    return option.type() == Option.Type.ESCAPED ? unescaped(option, value) : value;
  }

  private static String text(Option option, String value) {
    return switch (option) {
      case WHERE -> Filter.allOf(List.of(value));
      case DATE_FORMAT -> TimePattern.checked(option, value);
      case TIMESTAMP_FORMAT ->
          EpochTimes.named(value) != null ? value : TimePattern.checked(option, value);
      case TIME_ZONE -> zone(option, value);
      case AS_OF -> date(option, value);
      case UNIT -> unit(option, value);
      default -> value;
    };
  }

  private static String zone(Option option, String value) {
    try {
      return ZoneId.of(value.strip()).getId();
    } catch (DateTimeException e) {
      throw refusal(option, value, "a zone such as Europe/Oslo, UTC or +01:00");
    }
  }

  private static String date(Option option, String value) {
    try {
      return LocalDate.parse(value.strip()).toString();
    } catch (DateTimeException e) {
      throw refusal(option, value, "a date such as 2027-01-31");
    }
  }

  private static String unit(Option option, String value) {
    if (value.matches("[-+.,\\d\\s]*")) {
      throw refusal(option, value, "a sign or a word that is no part of a number, such as $ or kg");
    }
    return value.strip();
  }

  private static long number(Option option, String value) {
    String digits = value.strip().toLowerCase(Locale.ROOT);
    boolean size = option.type() == Option.Type.SIZE;
    int unit = size && !digits.isEmpty() ? "kmg".indexOf(digits.charAt(digits.length() - 1)) : -1;
    long least = option.type() == Option.Type.COUNT ? 0 : 1;
    long most =
        option == Option.MAX_RECORD_SIZE
            ? LARGEST_RECORD
            : size ? Long.MAX_VALUE : Integer.MAX_VALUE;
    String expected =
        size
            ? "a size from 1 byte, such as 4096, 64k or 128m"
            : "a whole number from " + least + " to " + most;
    try {
      long number = Long.parseLong(unit < 0 ? digits : digits.substring(0, digits.length() - 1));
      number = Math.multiplyExact(number, 1L << (10 * (unit + 1)));
      if (number < least || number > most) {
        throw refusal(option, value, size && number > most ? "at most 512m" : expected);
      }
      return number;
    } catch (NumberFormatException | ArithmeticException e) {
      throw refusal(option, value, expected);
    }
  }

  private static String unescaped(Option option, String value) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      // A backslash at the end escapes nothing, so it is itself.
      if (c == '\\' && ++i < value.length()) {
        int named = "tnrf\\".indexOf(value.charAt(i));
        if (named >= 0) {
          c = "\t\n\r\f\\".charAt(named);
        } else {
          Matcher code =
              Pattern.compile("([0-3]?[0-7]{1,2})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})")
                  .matcher(value);
          if (!code.region(i, value.length()).lookingAt()) {
            throw refusal(
                option,
                value,
                "an escape such as \\t, \\n"
                    + ", \\x01, \\001 or \\u0001, \\\\ for a backslash, or the text with no"
                    + " backslash");
          }
          c =
              (char)
                  (code.group(1) != null
                      ? Integer.parseInt(code.group(), 8)
                      : HexFormat.fromHexDigits(code.group().substring(1)));
          i = code.end() - 1;
        }
      }
      text.append(c);
    }
    return text.toString();
  }

  static String escaped(String text) {
    return text.replace("\\", "\\\\");
  }

  /** Hadoop keeps a job's settings as XML, which cannot hold most control characters. */
  private static String withoutControls(String value) {
    StringBuilder text = new StringBuilder();
    for (char c : escaped(value).toCharArray()) {
      if (c < ' ' && "\t\n\r".indexOf(c) < 0) {
        text.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        text.append(c);
      }
    }
    return text.toString();
  }

  private static String character(Option option, String value) {
    boolean single = value.length() == 1 && value.charAt(0) > ' ' && value.charAt(0) < 127;
    if (!single && !value.equals("none")) {
      throw refusal(option, value, "one ASCII character, or none");
    }
    return value;
  }

  private static String oneOf(Option option, String value, String... choices) {
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value.strip())) {
        return choice;
      }
    }
    throw refusal(option, value, "'" + String.join("' or '", choices) + "'");
  }

  private static String regex(Option option, String value) {
    try {
      GroupNames.compile(value);
      return value;
    } catch (PatternSyntaxException e) {
      String why = e.getDescription() + " near character " + (e.getIndex() + 1);
      if (why.contains("capturing group") || value.contains("(?P<")) {
        why += "; write a group as (?<name>...), with only letters, digits and _ in its name";
      }
      throw new UsageException(option.key() + " is no Java regular expression: " + why);
    }
  }

  private static String charset(Option option, String value) {
    if (value.equalsIgnoreCase(ReadOptions.RAW_CHARSET)) {
      return ReadOptions.RAW_CHARSET;
    }
    try {
      return Charset.forName(value.strip()).name();
    } catch (IllegalArgumentException e) {
      throw refusal(option, value, "a charset that Java knows, such as UTF-8, windows-1252 or GBK");
    }
  }

  private static UsageException refusal(Option option, String value, String expected) {
    return new UsageException(Texts.cannotBe(option.key(), value, expected));
  }
}
