package dev.linewise.internal.op.write;

import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.IsoText;
import dev.linewise.internal.column.value.BooleanVector;
import dev.linewise.internal.column.value.DecimalVector;
import dev.linewise.internal.column.value.ListVector;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.StructVector;
import dev.linewise.internal.column.value.TextVector;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;

/** Spells the values of one type: numbers plainly, times in ISO 8601, and nested values as JSON. */
final class ValueWriter {
  /** With more zeros than this, a number is written with an exponent. */
  private static final int MOST_ZEROS = 38;

  private final Type type;
  private final ValueWriter[] members;

  /** What stands before each member of a struct. */
  private final OutBuffer[] keys;

  private ZoneOffset lastOffset = ZoneOffset.UTC;

  ValueWriter(Type type) {
    this.type = type;
    List<Schema.Field> fields = type.members().fields();
    members = new ValueWriter[fields.size()];
    keys = new OutBuffer[members.length];
    for (int i = 0; i < members.length; i++) {
      members[i] = new ValueWriter(fields.get(i).type());
      keys[i] = new OutBuffer();
      keys[i].add(i == 0 ? '{' : ',');
      CellEncoder.write(Encoding.JSONL, fields.get(i).name(), keys[i]);
      keys[i].add(':');
    }
  }

  /** Adds a value that is there and is no string, and returns what kind of JSON it is. */
  ValueKind write(Vector vector, int entry, OutBuffer out) {
    if (vector instanceof StructVector struct) {
      for (int i = 0; i < members.length; i++) {
        out.addPadded(keys[i].bytes, 0, keys[i].size);
        members[i].writeJson(struct.member(i), entry, out);
      }
      out.add('}');
      return ValueKind.OBJECT;
    } else if (vector instanceof ListVector list) {
      return writeList(list, entry, out);
    } else if (vector instanceof TimeVector times) {
      writeTime(times, entry, out);
      return ValueKind.TEXT;
    } else if (vector instanceof BooleanVector truths) {
      add(truths.getLong(entry) == 0 ? "false" : "true", out);
      return ValueKind.BOOLEAN;
    }
    return writeNumber((ParsedVector) vector, entry, out);
  }

  private void writeJson(Vector vector, int entry, OutBuffer out) {
    if (vector.isNull(entry)) {
      add("null", out);
    } else if (vector instanceof TextVector text) {
      CellEncoder.write(Encoding.JSONL, text.bytes(), text.start(entry), text.end(entry), out);
    } else if (vector instanceof TimeVector || isNamed(vector, entry)) {
      out.add('"');
      write(vector, entry, out);
      out.add('"');
    } else {
      write(vector, entry, out);
    }
  }

  private ValueKind writeList(ListVector list, int entry, OutBuffer out) {
    Vector names = list.keys();
    out.add(names == null ? '[' : '{');
    for (int i = 0; i < list.length(entry); i++) {
      if (i > 0) {
        out.add(',');
      }
      if (names != null) {
        members[0].writeJson(names, list.offset(entry) + i, out);
        out.add(':');
      }
      members[members.length - 1].writeJson(list.values(), list.offset(entry) + i, out);
    }
    out.add(names == null ? ']' : '}');
    return names == null ? ValueKind.ARRAY : ValueKind.OBJECT;
  }

  private void writeTime(TimeVector times, int entry, OutBuffer out) {
    byte[] target = out.reserve(IsoText.LONGEST);
    if (type.kind() == Type.Kind.DATE) {
      out.size = IsoText.date(times.getLong(entry), target, out.size);
      return;
    }
    int offset = times.settledOffset(entry);
    boolean zoned = offset != TimeVector.NO_ZONE;
    if (zoned && offset != lastOffset.getTotalSeconds()) {
      lastOffset = ZoneOffset.ofTotalSeconds(offset);
    }
    out.size =
        IsoText.timestamp(
            times.getLong(entry), times.nanos(entry), zoned ? lastOffset : null, target, out.size);
  }

  private ValueKind writeNumber(ParsedVector vector, int entry, OutBuffer out) {
    long word = vector.getLong(entry);
    if (isNamed(vector, entry)) {
      add(vector.text(entry), out);
      return ValueKind.TEXT;
    }
    if (vector instanceof NumberVector numbers) {
      writeShortest(numbers, entry, out);
    } else if (word != ParsedVector.UNUSUAL && type.scale() <= Numbers.LONG_DIGITS) {
      writeDigits(word, type.scale(), out);
    } else {
      BigDecimal wide = vector instanceof DecimalVector decimals ? decimals.wide(entry) : null;
      add((wide != null ? wide : BigDecimal.valueOf(word, type.scale())).toPlainString(), out);
    }
    return ValueKind.NUMBER;
  }

  private static void writeShortest(NumberVector numbers, int entry, OutBuffer out) {
    long word = numbers.getLong(entry);
    if (word == ParsedVector.UNUSUAL) {
      BigDecimal value = numbers.value(entry).stripTrailingZeros();
      add(
          value.scale() < -MOST_ZEROS || value.scale() - value.precision() > MOST_ZEROS
              ? value.toString()
              : value.toPlainString(),
          out);
    } else if (word % Numbers.COMMON_UNIT == 0) {
      writeDigits(word / Numbers.COMMON_UNIT, 0, out);
    } else {
      writeDigits(word, Numbers.COMMON_SCALE, out);
      while (out.bytes[out.size - 1] == '0') {
        out.size--;
      }
    }
  }

  private static void writeDigits(long digits, int scale, OutBuffer out) {
    if (digits < 0) {
      out.add('-');
    }
    long unit = Numbers.powerOfTen(scale);
    out.addNumber(Math.abs(digits) / unit);
    if (scale > 0) {
      // The 1 keeps the fraction's zeros in front, and then gives way to the point.
      int point = out.size;
      out.addNumber(unit + Math.abs(digits) % unit);
      out.bytes[point] = '.';
    }
  }

  private static boolean isNamed(Vector vector, int entry) {
    return vector instanceof NumberVector numbers
        && numbers.getLong(entry) == ParsedVector.UNUSUAL
        && numbers.isNamed(entry);
  }

  private static void add(String ascii, OutBuffer out) {
    for (int i = 0; i < ascii.length(); i++) {
      out.add(ascii.charAt(i));
    }
  }
}
