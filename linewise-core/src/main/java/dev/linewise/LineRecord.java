package dev.linewise;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record and its position. Those of a stream or an iterator are safe to keep. Any other is a view
 * that moves on with its reader, so keep its values or its {@link #copy}, and not the view.
 */
public interface LineRecord {
  /** The file's path. */
  String file();

  /** The name of the input that claimed the file; null if none did. */
  @Nullable String input();

  /** The first physical line, from 1, counting every line of the file. */
  long line();

  /** The last physical line. */
  long endLine();

  /** The number among the file's data records, from 1. */
  long number();

  /** The byte offset of the record's start, in the data as decompressed and as UTF-8. */
  long offset();

  /** The record as written, without its terminator. */
  String text();

  /**
   * A field's value, or null if it is missing from this record. A field is decoded only once it has
   * been asked for.
   *
   * @throws DataException if the file has fixed fields, such as a header's, and this is none of
   *     them
   */
  @Nullable String field(String name);

  /** Whether a field is there and holds more than spaces and line ends. */
  boolean hasValue(String name);

  /**
   * A field as a number, exactly and with the digits it was written with. A number is a sign,
   * digits, a fraction after the {@code decimal} mark and an exponent, with spaces around allowed.
   * {@code _text} names the whole record.
   *
   * @throws DataException if the field has no value or is no number, whatever {@code on-error} says
   */
  BigDecimal decimalField(String name);

  /** As {@link #decimalField}, and much quicker, for a whole number that fits a long. */
  long longField(String name);

  /** As {@link #decimalField}, and much quicker, rounded to the nearest double. */
  double doubleField(String name);

  /**
   * A field that is {@code true} or {@code false} in any letter case, or 1 or 0.
   *
   * @throws DataException if the field has no value or another one
   */
  boolean booleanField(String name);

  /**
   * A field as a date: in the pattern of {@code date-format}, or else like {@code 2027-01-31}.
   *
   * @throws DataException if the field has no value or is no date
   */
  LocalDate dateField(String name);

  /**
   * A field as a date and time without a zone: in the pattern of {@code timestamp-format}, or else
   * like {@code 2027-01-31 23:59:59} or {@code 2027-01-31T23:59}. A date alone is its midnight.
   *
   * @throws DataException if the field has no value, is no such time, or names a zone
   */
  LocalDateTime dateTimeField(String name);

  /**
   * A field as an instant. Unless {@code time-zone} is set it must name its zone, as {@code
   * 2027-01-31T23:59:59Z} does.
   *
   * @throws DataException if the field has no value, is no such time, or names no zone
   */
  Instant instantField(String name);

  /** A field as an instant. A time that names no zone is in this one. */
  Instant instantField(String name, ZoneId zone);

  /**
   * Makes this a bad record, so that it follows {@code on-error}. Under {@code skip} it is counted
   * and listed with the other bad records, and the call returns.
   *
   * <pre>{@code
   * try {
   *   total += record.doubleField("amount");
   * } catch (DataException e) {
   *   record.reject(e.reason());
   * }
   * }</pre>
   *
   * @throws DataException under {@code on-error=fail}, with the record's line and this reason
   */
  void reject(String reason);

  /** The file's fixed fields; empty for formats whose records each have their own. */
  List<String> fieldNames();

  /**
   * A copy of this record that is safe to keep and to share between threads. It holds only its own
   * bytes.
   */
  LineRecord copy();

  /** The record's place, as a value to keep. */
  default Position position() {
    return new Position(file(), line(), number(), offset());
  }
}
