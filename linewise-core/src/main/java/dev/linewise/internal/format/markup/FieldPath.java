package dev.linewise.internal.format.markup;

import dev.linewise.internal.format.parse.Subscript;
import java.util.ArrayList;
import java.util.List;

/** A field's name, such as {@code item[2]/price/@unit}, as steps down from the record. */
public record FieldPath(List<FieldPath.Step> steps) {
  /**
   * An element or an attribute.
   *
   * @param index which of the path's matches so far to keep, from 1; else {@link Subscript#ALL} or
   *     {@link Subscript#NONE}
   */
  public record Step(String name, boolean attribute, int index) {
    public boolean keeps(int match) {
      return index == match || index == Subscript.ALL || index == Subscript.NONE;
    }
  }

  /** The field {@code .} has no steps: it is the record's own element. */
  public static FieldPath of(String field) {
    List<Step> steps = new ArrayList<>();
    for (String written : field.split("/", -1)) {
      String step = written.strip();
      int bracket = step.lastIndexOf('[');
      int index = bracket < 0 ? Subscript.NONE : Subscript.of(step.substring(bracket));
      String name = index == Subscript.NONE ? step : step.substring(0, bracket);
      boolean attribute = name.startsWith("@");
      if (!name.equals(".")) {
        steps.add(new Step(attribute ? name.substring(1) : name, attribute, index));
      }
    }
    return new FieldPath(steps);
  }

  /** Whether the field is an array of all matches, and not the first. */
  public boolean takesAll() {
    for (Step step : steps) {
      if (step.index == Subscript.ALL) {
        return true;
      }
    }
    return false;
  }
}
