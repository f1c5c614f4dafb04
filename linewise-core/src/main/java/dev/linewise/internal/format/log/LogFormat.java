package dev.linewise.internal.format.log;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lines with a fixed layout, and fields that have types. */
abstract class LogFormat extends Format {
  private final Fields fields;
  private final String timestampFormat;
  private final Problem mismatch;
  private @Nullable ReadOptions defaults;

  /**
   * A log has a timestamp in the field {@code time}, and whole numbers in the fields {@code
   * counts}.
   */
  LogFormat(
      String name, List<String> names, List<String> counts, String timestampFormat, String layout) {
    super(name, List.of(), Option.COMMENT, Option.SKIP_BLANK);
    this.timestampFormat = timestampFormat;
    Map<String, Type> types = new HashMap<>(Map.of("time", Type.of(Type.Kind.TIMESTAMP)));
    for (String count : counts) {
      types.put(count, Type.of(Type.Kind.BIGINT));
    }
    fields = new Fields(names, null, "check the name", types);
    mismatch =
        Problem.malformed(
            "the line is not like " + layout,
            "set {on-error=skip} if it is damaged, or {format=lines} and a {pattern} if the log has another layout");
  }

  abstract LogLine newLine();

  @Override
  public final synchronized ReadOptions defaults() {
    if (defaults == null) {
      defaults = ReadOptions.defaults().with(Option.TIMESTAMP_FORMAT, timestampFormat);
    }
    return defaults;
  }

  @Override
  public final boolean rejectsInDecoding(ReadOptions set) {
    return true;
  }

  @Override
  public final Fields fields(ReadOptions options) {
    return fields;
  }

  @Override
  public final Syntax open(Preamble top, ReadOptions options) {
    return new LogSyntax(options);
  }

  @Override
  public final Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new LogSyntax(options);
  }

  private final class LogSyntax extends Syntax {
    LogSyntax(ReadOptions options) {
      super(options, LineRules.of(options, true), LogFormat.this.fields);
    }

    @Override
    public RecordScanner scanner() {
      return new LineScanner(lines());
    }

    @Override
    public FieldDecoder decoder(List<String> names) {
      return new LogDecoder(newLine(), fields(), names, mismatch);
    }
  }
}
