package dev.linewise.cli.columns;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.LosslessRules;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the type in which each pick is read. */
final class ColumnTypes {
  private final List<InputFile> files;
  private final Shape shape;
  private final boolean infers;
  private final Survey survey;

  /** Null where values are written as they stand. */
  private final @Nullable DeclaredTypes declared;

  private final TypeResolver resolver = new TypeResolver();

  ColumnTypes(List<InputFile> files, Shape shape, boolean infers, boolean declares, Survey survey) {
    this.files = files;
    this.shape = shape;
    this.infers = infers;
    this.survey = survey;
    declared = declares ? new DeclaredTypes(files) : null;
  }

  /** A type for each; null for one that is written as it stands. */
  List<@Nullable Type> of(List<Pick> picks) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < picks.size(); i++) {
      Pick pick = picks.get(i);
      if (isSurveyed(pick)) {
        fields.add(
            new Field(
                Integer.toString(i),
                new Field.Named(pick.source()),
                shape != Shape.FLAT && declaredType(pick) == null,
                null,
                true));
      }
    }
    Map<String, Evidence> found = fields.isEmpty() ? Map.of() : evidenceOf(fields);
    List<@Nullable Type> types = new ArrayList<>();
    for (Pick pick : picks) {
      Type type = typeOf(pick, found.get(Integer.toString(types.size())));
      types.add(
          shape == Shape.TYPED
              ? requireNonNullElse(type, Type.STRING)
              : type == null ? null : forText(type));
    }
    Problem doubt = resolver.doubt();
    if (doubt != null) {
      throw new UsageException(doubt.worded(OptionSyntax.FLAG));
    }
    return types;
  }

  /**
   * Without inference, only the nesting of what {@code *} stands for is found. JSON has its own as
   * text.
   */
  private boolean isSurveyed(Pick pick) {
    if (pick.isBuiltIn()) {
      return false;
    }
    Type type = declaredType(pick);
    if (infers) {
      return type == null || isRefined(type);
    }
    return pick.equals(Pick.MEMBERS)
        || (!pick.named()
            && type == null
            && shape != Shape.FLAT
            && files.stream()
                .anyMatch(
                    file ->
                        file.contract() == null
                            && (shape == Shape.TYPED
                                ? file.fields().arePerRecord()
                                : OutputNames.isXml(file))));
  }

  /** Whether the values decide how a declared type is stored. */
  private static boolean isRefined(Type type) {
    return type.kind() == Type.Kind.BIGINT
        || type.kind() == Type.Kind.DOUBLE
        || type.kind() == Type.Kind.TIMESTAMP;
  }

  private @Nullable Type declaredType(Pick pick) {
    return declared == null || pick.equals(Pick.MEMBERS) ? null : declared.of(pick.source());
  }

  private Map<String, Evidence> evidenceOf(List<Field> fields) {
    LosslessRules rules =
        new LosslessRules(
            infers,
            files.stream()
                .allMatch(file -> file.options().isSet(Option.DECIMAL) || file.contract() != null),
            files.stream().allMatch(file -> file.options().isSet(Option.TIME_ZONE)));
    Evidence all = new Evidence(rules);
    survey
        .run(files, new Inference(rules, 1, Long.MAX_VALUE, fields))
        .of(files)
        .values()
        .forEach(found -> all.merge(found.evidence()));
    fields.forEach(field -> all.member(field.name()));
    return all.members();
  }

  private @Nullable Type typeOf(Pick pick, @Nullable Evidence evidence) {
    if (pick.isBuiltIn()) {
      return shape == Shape.TYPED && FieldNames.NUMBERS.contains(pick.source())
          ? Type.of(Type.Kind.BIGINT)
          : null;
    }
    Type type = declaredType(pick);
    if (type != null && (evidence == null || evidence.flat().example() == null)) {
      return switch (type.kind()) {
        case STRING -> null;
        case BIGINT -> shape == Shape.TYPED ? type : Type.NUMBER;
        case TIMESTAMP ->
            shape == Shape.TYPED ? requireNonNull(declared).ofTimestamps(pick.source()) : type;
        default -> type;
      };
    }
    if (evidence == null) {
      return null;
    }
    boolean hasOnlyMembers =
        evidence.isXml() || (evidence.flat().example() == null && !evidence.hasArrays());
    boolean keepsJson = !infers && shape == Shape.NESTED && !evidence.isXml();
    if (pick.equals(Pick.MEMBERS) && hasOnlyMembers) {
      Map<String, Evidence> members = resolver.fieldsOf(evidence);
      return Type.struct(
          keepsJson
              ? new Schema(
                  members.keySet().stream()
                      .map(name -> new Schema.Field(name, Type.STRING))
                      .toList())
              : resolver.schemaOf(members));
    }
    return keepsJson && (pick.equals(Pick.MEMBERS) || !evidence.hasArrays())
        ? null
        : resolver.typeOf(pick.source(), evidence);
  }

  /** Text can hold every digit, and each time's own offset. */
  private static Type forText(Type type) {
    return switch (type.kind()) {
      case DOUBLE -> Type.of(Type.Kind.REAL);
      case TIMESTAMP, TIMESTAMP_NTZ -> Type.MOMENT;
      case STRUCT, ARRAY, MAP ->
          new Type(
              type.kind(),
              0,
              0,
              new Schema(
                  type.members().fields().stream()
                      .map(
                          member ->
                              new Schema.Field(
                                  member.name(), forText(member.type()), member.nullable()))
                      .toList()));
      default -> type;
    };
  }
}
