package dev.linewise.spark.internal.table;

import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.files.KeptIndex;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.command.RefreshTableCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.RefreshResource;
import scala.collection.immutable.Seq;

/**
 * Sees the commands that Spark tells only its own file sources of. A planning strategy gets each
 * command before it runs, so a session that reads a table is given this one, which plans nothing.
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
    } else if (plan instanceof RefreshTableCommand || plan instanceof RefreshResource) {
      KeptIndex.refreshAll();
    }
    return Scala.seq(List.of());
  }
}
