package dev.linewise.spark.internal.stream;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.spark.internal.bridge.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What the plan of a micro-batch takes from a stream. Spark pushes nothing down into a stream, and
 * does not even say whether it expects the hidden columns, so this is read from the plan.
 *
 * @param given the columns that each row must have
 * @param read those of them that are used
 * @param filters which every row that is used passes
 */
public record StreamDemand(StructType given, StructType read, List<Expression> filters) {
  /** Tells each of Linewise's streams in a plan what it must give. */
  public static void announce(LogicalPlan plan) {
    Map<FileStream, StreamDemand> all = new HashMap<>();
    collect(plan, null, List.of(), all);
    all.forEach(FileStream::expect);
  }

  /** {@code used} has the names that the nodes above take; null if they may take any. */
  private static void collect(
      LogicalPlan node,
      @Nullable Set<String> used,
      List<Expression> filters,
      Map<FileStream, StreamDemand> all) {
    if (node instanceof Project project) {
      collect(project.child(), namesIn(project), List.of(), all);
    } else if (node instanceof Filter filter) {
      Set<String> both = used == null ? null : namesIn(filter);
      if (both != null && used != null) {
        both.addAll(used);
      }
      List<Expression> conditions = new ArrayList<>();
      addConditions(filter.condition(), conditions);
      collect(filter.child(), both, conditions, all);
    } else if (node.nodeName().startsWith("StreamingDataSourceV2")
        && Scala.call(node, "stream") instanceof FileStream stream) {
      all.merge(stream, of(node, used, filters), StreamDemand::with);
    } else {
      Scala.listOf(LogicalPlan.class, node, "children")
          .forEach(
              child ->
                  collect(child, node instanceof Aggregate ? namesIn(node) : null, List.of(), all));
    }
  }

  private static StreamDemand of(
      LogicalPlan relation, @Nullable Set<String> used, List<Expression> filters) {
    StructType given = relation.schema();
    StructType read = only(given, name -> used == null || used.contains(name));
    if (read.getFieldIndex(FieldNames.ROW).isDefined()
        && read.apply(FieldNames.ROW).dataType().equals(DataTypes.LongType)) {
      throw new UsageException(
          "a stream has no _row, as its files come in no fixed order; select _file and _record");
    }
    return new StreamDemand(given, read, filters);
  }

  /** What serves two readers of one stream. */
  private StreamDemand with(StreamDemand other) {
    StructType wider = given.size() >= other.given.size() ? given : other.given;
    return new StreamDemand(
        wider,
        only(
            wider,
            name ->
                read.getFieldIndex(name).isDefined() || other.read.getFieldIndex(name).isDefined()),
        List.of());
  }

  private static StructType only(StructType schema, Predicate<String> names) {
    return new StructType(
        Arrays.stream(schema.fields())
            .filter(column -> names.test(column.name()))
            .toArray(StructField[]::new));
  }

  /**
   * An expression may spell a column in another letter case than its relation does, so the names
   * are the relation's.
   */
  private static Set<String> namesIn(LogicalPlan node) {
    Set<String> names = new HashSet<>();
    for (LogicalPlan child : Scala.listOf(LogicalPlan.class, node, "children")) {
      Scala.listOf(Attribute.class, child, "output").stream()
          .filter(node.references()::contains)
          .forEach(column -> names.add(column.name()));
    }
    return names;
  }

  private static void addConditions(Expression condition, List<Expression> all) {
    if (condition instanceof And both) {
      addConditions(both.left(), all);
      addConditions(both.right(), all);
    } else {
      all.add(condition);
    }
  }
}
