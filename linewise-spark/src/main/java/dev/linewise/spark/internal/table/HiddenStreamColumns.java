package dev.linewise.spark.internal.table;

import static java.util.Objects.requireNonNull;

import dev.linewise.spark.internal.bridge.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.ExposesMetadataColumns;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;

/**
 * Gives a stream the hidden columns of its table on Spark 3.5, which has none for streams. It loads
 * the table with all columns, below a projection that hides those as a natural join hides its keys.
 */
final class HiddenStreamColumns extends Rule<LogicalPlan> {
  private static final String RULES = "extendedResolutionRules";

  private HiddenStreamColumns() {}

  /**
   * Spark takes rules only before a session starts, which would ask a setting of every job. So this
   * one is put into the analyzer's list.
   */
  static void install(SparkSession session) {
    if (ExposesMetadataColumns.class.isAssignableFrom(StreamingRelationV2.class)) {
      return;
    }
    Analyzer analyzer = session.sessionState().analyzer();
    synchronized (analyzer) {
      List<Object> rules = new ArrayList<>(Scala.listOf(Object.class, analyzer, RULES));
      if (rules.stream().noneMatch(HiddenStreamColumns.class::isInstance)) {
        rules.add(new HiddenStreamColumns());
        Scala.setField(analyzer, RULES, Scala.seq(rules));
      }
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof StreamingRelationV2 stream
        && stream.table() instanceof FileTable table)) {
      return plan;
    }
    List<Attribute> shown = Scala.listOf(Attribute.class, stream, "output");
    List<Attribute> hidden =
        Columns.hidden(stream.schema()).stream()
            .<Attribute>map(DataTypeUtils::toAttribute)
            .toList();
    Object whole =
        Scala.call(
            stream,
            "copy",
            stream.source(),
            stream.sourceName(),
            table,
            stream.extraOptions(),
            Scala.seq(Stream.concat(shown.stream(), hidden.stream()).toList()),
            stream.catalog(),
            stream.identifier(),
            stream.v1Relation());
    Project project = Scala.make(Project.class, Scala.seq(shown), requireNonNull(whole));
    Scala.call(project, "setTagValue", Project.hiddenOutputTag(), Scala.seq(hidden));
    return project;
  }
}
