package dev.linewise.spark.internal.table;

import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.stream.StreamDemand;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.command.RefreshTableCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.RefreshResource;
import scala.collection.immutable.Seq;

/**
 * Sees the commands that Spark tells only its own file sources of, and the plans of streams. A
 * planning strategy gets each command before it runs, so a session that reads a table is given this
 * one, which plans nothing.
 */
final class SessionHook extends SparkStrategy {
  private SessionHook() {}

  static void install(SparkSession session) {
    ExperimentalMethods methods = session.sessionState().experimentalMethods();
    synchronized (methods) {
      List<SparkStrategy> all =
          new ArrayList<>(Scala.listOf(SparkStrategy.class, methods, "extraStrategies"));
      if (all.stream().noneMatch(SessionHook.class::isInstance)) {
        all.add(0, new SessionHook());
        Scala.call(methods, "extraStrategies_$eq", Scala.seq(all));
      }
    }
  }

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof InsertIntoHadoopFsRelationCommand write) {
      OverwriteGuard.check(write);
      Refreshes.ofPath(SparkSession.active(), write.outputPath());
    } else if (plan instanceof RefreshTableCommand refresh) {
      Refreshes.ofTable(SparkSession.active(), refresh.tableIdent());
    } else if (plan instanceof RefreshResource refresh) {
      Refreshes.ofPath(SparkSession.active(), new Path(refresh.path()));
    } else if (plan instanceof ReturnAnswer whole) {
      StreamDemand.announce(whole);
      refuseStrayPartitions(whole);
    }
    return Scala.seq(List.of());
  }

  private static void refuseStrayPartitions(LogicalPlan plan) {
    if (plan instanceof LogicalRelation table
        && table.relation() instanceof FileRelation
        && table.catalogTable().isDefined()) {
      Refreshes.refuseStrayPartitions(SparkSession.active(), table.catalogTable().get());
    }
    Scala.listOf(LogicalPlan.class, plan, "children").forEach(SessionHook::refuseStrayPartitions);
  }
}
