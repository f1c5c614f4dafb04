package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.problem.Problem;

/** Truth values, as 1 and 0. */
public final class BooleanVector extends ParsedVector {
  private static final Literal TRUE = new Literal("true".getBytes(UTF_8), true);
  private static final Literal FALSE = new Literal("false".getBytes(UTF_8), true);

  BooleanVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  /** 1 for {@code true} and 0 for {@code false}, in any letter case; else {@link #UNUSUAL}. */
  public static long truth(byte[] bytes, int from, int to) {
    if (to - from == TRUE.length() && TRUE.starts(bytes, from, to)) {
      return 1;
    }
    return to - from == FALSE.length() && FALSE.starts(bytes, from, to) ? 0 : UNUSUAL;
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    long all = 0;
    for (int i = 0; i < count; i++) {
      words[i] = truth(bytes, starts[i], ends[i]);
      all |= words[i];
    }
    return all >= 0;
  }

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    long truth =
        to - from == 1 && (bytes[from] | 1) == '1' ? bytes[from] - '0' : truth(bytes, from, to);
    return truth != UNUSUAL
        ? truth
        : unfit(
            entry,
            Problem.Rule.TYPE,
            "is none of true, false, 1 and 0",
            "correct it, or read the column as STRING");
  }
}
