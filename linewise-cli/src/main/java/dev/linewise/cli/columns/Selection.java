package dev.linewise.cli.columns;

import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that {@code cat} writes, and the query that reads them. */
public record Selection(Query query, List<OutputColumn> columns) {
  /**
   * What a command line asks for.
   *
   * @param fields empty for the default
   * @param key that of {@code --by}
   * @param infers null if {@code --infer-schema} is not given
   * @param asWritten whether values must stay as they stand, whatever a contract says
   */
  public record Request(
      List<String> fields,
      @Nullable String key,
      Shape shape,
      @Nullable Boolean infers,
      boolean asWritten,
      int threads) {}

  /** Throws for a name that the files lack, if it has to read them. */
  public static Selection of(Request request, List<InputFile> files, Survey survey) {
    boolean hasContract = false;
    for (InputFile file : files) {
      hasContract |= file.contract() != null;
    }
    boolean typed =
        !request.asWritten
            && (request.shape == Shape.TYPED || hasContract || Boolean.TRUE.equals(request.infers));
    if (request.fields.isEmpty() && !typed) {
      Query query = DefaultColumns.of(files, request.threads);
      requireKey(request, query, files);
      return new Selection(query, OutputColumn.of(query.names()));
    }
    return new Selector(request, files, typed, survey).select();
  }

  /** Reading lets a file lack a default column, and so would let a mistyped key pass. */
  private static void requireKey(Request request, Query query, List<InputFile> files) {
    String key = request.key;
    if (query.depth() == Query.Depth.ANY_FIELDS
        && key != null
        && !query.names().contains(GroupKey.parse(key).field())) {
      files.forEach(file -> Binder.require(file, new Field.Key(key)));
    }
  }
}
