package dev.linewise.cli.columns;

import dev.linewise.Option;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Gives columns and members the names that they have in the output. */
final class OutputNames {
  /** The name of a record that is one value, and of an element's own text. */
  private static final String VALUE = "value";

  private final boolean hasAttributes;
  private final boolean ignoresCase;

  OutputNames(List<InputFile> files, Shape shape) {
    hasAttributes = files.stream().anyMatch(OutputNames::isXml);
    ignoresCase = shape == Shape.TYPED;
  }

  static boolean isXml(InputFile file) {
    return file.format().options().contains(Option.TAG);
  }

  /**
   * Names that no reader confuses. Those that a user has chosen come first, and in text they may
   * repeat.
   */
  List<String> distinct(List<String> names, IntPredicate isChosen) {
    Set<String> taken = new HashSet<>();
    names.forEach(name -> taken.add(FieldNames.folded(name)));
    String[] distinct = new String[names.size()];
    Set<String> used = new HashSet<>();
    for (boolean chosen : List.of(true, false)) {
      for (int i = 0; i < distinct.length; i++) {
        if (isChosen.test(i) == chosen) {
          String name = names.get(i);
          String plain =
              name.isEmpty() && ignoresCase ? "c" + (i + 1) : chosen ? name : plain(name);
          name = plain.equals(name) || taken.add(FieldNames.folded(plain)) ? plain : name;
          boolean isFree =
              used.add(ignoresCase ? FieldNames.folded(name) : name) || (chosen && !ignoresCase);
          distinct[i] =
              isFree
                  ? name
                  : FieldNames.suffixed(name, other -> taken.add(FieldNames.folded(other)));
        }
      }
    }
    return List.of(distinct);
  }

  /** The type with such names in all its structs. */
  Type inside(Type type) {
    List<Schema.Field> members = type.members().fields();
    if (members.isEmpty()) {
      return type;
    }
    List<String> names = distinct(members.stream().map(Schema.Field::name).toList(), i -> false);
    List<Schema.Field> renamed = new ArrayList<>();
    for (Schema.Field member : members) {
      renamed.add(
          new Schema.Field(names.get(renamed.size()), inside(member.type()), member.nullable()));
    }
    return new Type(type.kind(), 0, 0, new Schema(renamed));
  }

  private String plain(String name) {
    return name.equals(".") ? VALUE : hasAttributes ? name.replaceFirst("(^|/)@", "$1") : name;
  }
}
