package dev.linewise.cli.parquet;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.value.DecimalVector;
import dev.linewise.internal.column.value.ListVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.StructVector;
import dev.linewise.internal.column.value.TextVector;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.op.write.BatchEncoder;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.query.Rows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lays out rows as a <em>strip</em>: its length in four bytes, and then the entries of each of
 * Parquet's columns, which end in a zero. An entry is the number that {@link #levels} gives and,
 * unless it is null, a value. A value is a word, or bytes after their length. Numbers are those of
 * {@link Wire}.
 */
final class Shredder implements BatchEncoder {
  /** Ends the entries of a column. */
  static final int END = 0;

  /** Leaves room for the deepest definition level. */
  static final int REPETITION_SHIFT = 12;

  private static final int ROOM = 2 * Wire.LONGEST_NUMBER + ParquetSchema.WIDE_BYTES;

  private final List<OutputColumn> columns;

  /** For each of Parquet's columns, the vectors that lead to it from a row. */
  private final List<Vector[]> leaves = new ArrayList<>();

  private OutBuffer out = new OutBuffer();

  Shredder(List<OutputColumn> columns) {
    this.columns = columns;
  }

  static int levels(int repetition, int definition) {
    return 1 + definition + (repetition << REPETITION_SHIFT);
  }

  @Override
  public void open(Rows rows) {
    leaves.clear();
    for (OutputColumn column : columns) {
      addLeaves(new Vector[0], column.vectorIn(rows));
    }
  }

  @Override
  public void encode(int from, int to, OutBuffer target) {
    out = target;
    int start = out.size();
    out.reserve(Integer.BYTES);
    out.grownTo(start + Integer.BYTES);
    for (Vector[] path : leaves) {
      if (path[0] instanceof ParsedVector words && !ParquetSchema.isWide(words.type())) {
        addWords(words, from, to);
      } else {
        for (int row = from; row < to; row++) {
          add(path, 0, row, 0, 0, 0);
        }
      }
      out.add(END);
    }
    ByteBuffer.wrap(out.bytes()).putInt(start, out.size() - start);
  }

  private void addLeaves(Vector[] parents, Vector vector) {
    Vector[] path = Arrays.copyOf(parents, parents.length + 1);
    path[parents.length] = vector;
    if (vector instanceof StructVector struct) {
      for (int i = 0; i < struct.type().members().fields().size(); i++) {
        addLeaves(path, struct.member(i));
      }
    } else if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      if (keys != null) {
        addLeaves(path, keys);
      }
      addLeaves(path, list.values());
    } else {
      leaves.add(path);
    }
  }

  /** The tight loop for a column that is not nested. */
  private void addWords(ParsedVector words, int from, int to) {
    byte[] bytes = out.reserve((to - from) * (1 + Long.BYTES));
    int at = out.size();
    for (int row = from; row < to; row++) {
      boolean isNull = words.isNull(row);
      at = Wire.put(levels(0, isNull ? 0 : 1), bytes, at);
      Words.set(bytes, at, words.getLong(row));
      at += isNull ? 0 : Long.BYTES;
    }
    out.grownTo(at);
  }

  /**
   * Adds what an entry of a path's vector holds; {@code lists} counts the lists above that vector.
   */
  private void add(Vector[] path, int depth, int entry, int lists, int repetition, int definition) {
    Vector vector = path[depth];
    if (vector.isNull(entry)) {
      addNumber(levels(repetition, definition));
    } else if (vector instanceof StructVector) {
      add(path, depth + 1, entry, lists, repetition, definition + 1);
    } else if (vector instanceof ListVector list) {
      if (list.length(entry) == 0) {
        addNumber(levels(repetition, definition + 1));
      }
      // A map's key is required, so it has no level of its own.
      int inside = definition + (path[depth + 1].equals(list.keys()) ? 1 : 2);
      for (int i = 0; i < list.length(entry); i++) {
        add(
            path,
            depth + 1,
            list.offset(entry) + i,
            lists + 1,
            i == 0 ? repetition : lists + 1,
            inside);
      }
    } else {
      addNumber(levels(repetition, definition + 1));
      addValue(vector, entry);
    }
  }

  private void addValue(Vector vector, int entry) {
    if (vector instanceof TextVector text) {
      addNumber(text.end(entry) - text.start(entry));
      out.addPadded(text.bytes(), text.start(entry), text.end(entry));
    } else if (vector instanceof DecimalVector decimals && ParquetSchema.isWide(vector.type())) {
      BigDecimal wide = decimals.wide(entry);
      BigInteger digits =
          wide != null ? wide.unscaledValue() : BigInteger.valueOf(decimals.getLong(entry));
      addNumber(ParquetSchema.WIDE_BYTES);
      ByteBuffer.wrap(out.reserve(ROOM), out.size(), ParquetSchema.WIDE_BYTES)
          .putLong(digits.shiftRight(Long.SIZE).longValue())
          .putLong(digits.longValue());
      out.grownTo(out.size() + ParquetSchema.WIDE_BYTES);
    } else {
      Words.set(out.reserve(ROOM), out.size(), ((ParsedVector) vector).getLong(entry));
      out.grownTo(out.size() + Long.BYTES);
    }
  }

  private void addNumber(long number) {
    out.grownTo(Wire.put(number, out.reserve(ROOM), out.size()));
  }
}
