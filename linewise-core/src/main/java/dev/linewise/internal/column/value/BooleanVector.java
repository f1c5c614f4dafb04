package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.SliceSet;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Truth values, as 1 and 0. */
public final class BooleanVector extends ParsedVector {
  private static final Literal TRUE = new Literal("true".getBytes(UTF_8), true);
  private static final Literal FALSE = new Literal("false".getBytes(UTF_8), true);

  private final Notation.@Nullable Truths declared;
  private final SliceSet yes;
  private final SliceSet no;

  BooleanVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    declared = conversion.notation().truths();
    yes = SliceSet.ofTexts(declared == null ? List.of("1") : declared.yes());
    no = SliceSet.ofTexts(declared == null ? List.of("0") : declared.no());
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
      // A policy sees only what is unusual, and may refuse 1 and 0.
      words[i] =
          declared == null ? truth(bytes, starts[i], ends[i]) : word(i, bytes, starts[i], ends[i]);
      all |= words[i];
    }
    return all >= 0;
  }

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    long truth = word(entry, bytes, from, to);
    return truth != UNUSUAL
        ? truth
        : unfit(
            entry,
            Problem.Rule.TYPE,
            declared == null ? "is none of true, false, 1 and 0" : "is no boolean",
            "correct it, or read the column as STRING");
  }

  /** JSON's own booleans hold whatever a contract lists. */
  private long word(int entry, byte[] bytes, int from, int to) {
    long truth =
        declared == null || texts.kind(entry) == ValueKind.BOOLEAN
            ? truth(bytes, from, to)
            : UNUSUAL;
    if (truth != UNUSUAL || from < 0) {
      return truth;
    }
    return yes.contains(bytes, from, to) ? 1 : no.contains(bytes, from, to) ? 0 : UNUSUAL;
  }
}
