package dev.linewise.cli.columns;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Selection} of fields that are named, renamed, or left to {@code *}. */
final class Selector {
  private final Selection.Request request;
  private final List<InputFile> files;
  private final boolean typed;
  private final boolean infers;
  private final Survey survey;

  Selector(Selection.Request request, List<InputFile> files, boolean typed, Survey survey) {
    this.request = request;
    this.files = files;
    this.typed = typed;
    this.survey = survey;
    Boolean given = request.infers();
    infers =
        typed
            && (given != null
                ? given
                : request.shape() == Shape.TYPED
                    && !files.stream().allMatch(DeclaredTypes::declares));
  }

  Selection select() {
    List<String> asked = request.fields().isEmpty() ? defaults() : request.fields();
    List<Pick> picks = new ArrayList<>();
    int star = -1;
    for (String text : asked) {
      if (text.equals(AllFields.STAR)
          && files.stream()
              .noneMatch(file -> file.fields().indexOf(text) >= 0 && !request.fields().isEmpty())) {
        star = star < 0 ? picks.size() : star;
      } else {
        picks.add(Pick.parse(text, files));
      }
    }
    if (star >= 0 || infers) {
      checkNames(picks);
    }
    if (star >= 0) {
      List<Pick> all =
          new ArrayList<>(AllFields.of(files, request.shape(), survey, request.threads()));
      all.removeIf(pick -> picks.contains(new Pick(pick.source(), pick.source(), true)));
      picks.addAll(star, all);
    }
    Selection selection =
        bind(
            picks,
            typed || star >= 0
                ? new ColumnTypes(files, request.shape(), infers, typed, survey).of(picks)
                : Collections.nCopies(picks.size(), null));
    Query query =
        star < 0 ? selection.query() : selection.query().withDepth(Query.Depth.ANY_FIELDS);
    return new Selection(
        request.shape() == Shape.TYPED && !infers
            ? query.converting(DeclaredTypes.Policy.LOSSLESS, query.zone())
            : query,
        selection.columns());
  }

  private List<String> defaults() {
    List<String> all = new ArrayList<>(DefaultColumns.positions(files));
    all.add(AllFields.STAR);
    all.addAll(DefaultColumns.ofBadRecords(files));
    return all;
  }

  /** The passes that follow let a file lack a field, and are long. */
  private void checkNames(List<Pick> picks) {
    Query named = Query.of(picks.stream().map(Pick::source).toList());
    String key = request.key();
    Query query = key == null ? named : named.with(Field.key(key));
    for (InputFile file : files) {
      query.requiredIn(file).forEach(ref -> Binder.require(file, ref));
    }
    if (files.stream().noneMatch(InputFile::isPipe)) {
      new Scan(files, query, request.threads()).checkNames();
    }
  }

  private Selection bind(List<Pick> picks, List<@Nullable Type> types) {
    List<Field> fields = new ArrayList<>();
    List<OutputColumn> columns = new ArrayList<>();
    for (Pick pick : picks) {
      int field = fields.size();
      Type type = types.get(field);
      boolean isRecord = pick.equals(Pick.MEMBERS);
      fields.add(
          type == null
              ? Field.text(pick.source())
              : Field.typed(
                  new Field.Named(pick.source()),
                  new Schema.Field(isRecord ? "" : pick.source(), type)));
      if (isRecord && type != null && type.kind() == Type.Kind.STRUCT) {
        addMembers(field, type, picks, columns);
      } else {
        columns.add(
            new OutputColumn(
                isRecord ? pick.source() : pick.name(), field, OutputColumn.WHOLE, type));
      }
    }
    if (columns.isEmpty()) {
      return bind(
          List.of(new Pick(FieldNames.LINE, FieldNames.LINE, true)),
          Collections.singletonList(
              request.shape() == Shape.TYPED ? Type.of(Type.Kind.BIGINT) : null));
    }
    return new Selection(Query.ofFields(fields), named(columns, picks));
  }

  private void addMembers(int field, Type record, List<Pick> picks, List<OutputColumn> columns) {
    boolean keepsJson =
        !infers && request.shape() == Shape.NESTED && !OutputNames.isXml(files.get(0));
    List<Schema.Field> members = record.members().fields();
    for (int i = 0; i < members.size(); i++) {
      String name = members.get(i).name();
      if (FieldNames.BUILT_IN.contains(name) || !picks.contains(new Pick(name, name, true))) {
        columns.add(new OutputColumn(name, field, i, keepsJson ? null : members.get(i).type()));
      }
    }
  }

  private List<OutputColumn> named(List<OutputColumn> columns, List<Pick> picks) {
    OutputNames naming = new OutputNames(files, request.shape());
    List<String> names =
        naming.distinct(
            OutputColumn.names(columns), i -> picks.get(columns.get(i).field()).named());
    List<OutputColumn> named = new ArrayList<>();
    for (OutputColumn column : columns) {
      Type type = column.type();
      named.add(
          new OutputColumn(
              names.get(named.size()),
              column.field(),
              column.member(),
              type == null ? null : naming.inside(type)));
    }
    return named;
  }
}
