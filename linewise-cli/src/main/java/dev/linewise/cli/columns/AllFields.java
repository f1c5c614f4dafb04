package dev.linewise.cli.columns;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.FlatPaths;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.column.inference.LosslessRules;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What {@code *} stands for. */
final class AllFields {
  static final String STAR = "*";

  private AllFields() {}

  static List<Pick> of(List<InputFile> files, Shape shape, Survey survey, int threads) {
    List<List<String>> fields =
        new ArrayList<>(Parallel.mapFiles(files, threads, AllFields::knownFields));
    List<InputFile> unknown =
        files.stream()
            .filter(file -> file.fields().arePerRecord() && file.contract() == null)
            .toList();
    if (shape != Shape.FLAT
        && !files.isEmpty()
        && unknown.size() == files.size()
        && areReadWhole(files)) {
      boolean hasTags =
          files.stream()
              .anyMatch(
                  file -> Binder.everyField(file).contains(Field.text(PathNotation.TAG_FIELD)));
      return hasTags
          ? List.of(new Pick(PathNotation.TAG_FIELD, PathNotation.TAG_FIELD, false), Pick.MEMBERS)
          : List.of(Pick.MEMBERS);
    }
    if (!unknown.isEmpty()) {
      Map<InputFile, List<String>> found =
          shape == Shape.FLAT || explodesDeep(unknown)
              ? flatPaths(unknown, survey)
              : members(unknown, survey);
      for (int i = 0; i < files.size(); i++) {
        List<String> own = found.get(files.get(i));
        if (own != null) {
          fields.set(i, own.stream().map(FieldNames::ownField).toList());
        }
      }
    }
    return DefaultColumns.union(List.of(), files, fields, List.of()).names().stream()
        .map(source -> new Pick(source, nameOf(source), false))
        .toList();
  }

  private static List<String> knownFields(InputFile file) {
    return file.fields().arePerRecord()
        ? List.copyOf(file.declaredTypes().keySet())
        : DefaultColumns.fields(file);
  }

  /** Whether one struct holds all that a row has, in every file. */
  private static boolean areReadWhole(List<InputFile> files) {
    return files.stream()
        .allMatch(
            file ->
                !file.uses(Option.EXPLODE)
                    && file.options().mappedFields().isEmpty()
                    && OutputNames.isXml(file) == OutputNames.isXml(files.get(0)));
  }

  /** A member would then repeat all the exploded values in each row. */
  private static boolean explodesDeep(List<InputFile> files) {
    return files.stream()
        .anyMatch(
            file ->
                file.uses(Option.EXPLODE)
                    && requireNonNull(file.options().text(Option.EXPLODE)).matches(".*[./].*"));
  }

  private static Map<InputFile, List<String>> flatPaths(List<InputFile> files, Survey survey) {
    Map<InputFile, List<String>> paths =
        survey.run(files, Inference.of(InferenceRules.Own.NAMES)).flatFieldsOf(files);
    paths.replaceAll((file, own) -> FlatPaths.withoutFirsts(own));
    return paths;
  }

  private static Map<InputFile, List<String>> members(List<InputFile> files, Survey survey) {
    Map<InputFile, List<String>> members = new HashMap<>();
    survey
        .run(files, Inference.of(LosslessRules.NESTING))
        .of(files)
        .forEach(
            (file, found) -> {
              List<String> names = new ArrayList<>();
              new TypeResolver()
                  .fieldsOf(found.evidence())
                  .forEach(
                      (name, field) ->
                          names.add(
                              field.repeatsInXml()
                                      && !name.equals(file.options().text(Option.EXPLODE))
                                  ? name + "[*]"
                                  : name));
              members.put(file, names);
            });
    return members;
  }

  /** Without the index that only serves to ask for it. */
  private static String nameOf(String source) {
    String plain = source.replaceFirst("\\[[1*]]$", "");
    return source.endsWith("[*]") || FieldNames.BUILT_IN.contains(plain) ? plain : source;
  }
}
