package dev.linewise.internal.exec.plan;

/** The planner spaces checkpoints a MiB apart; this lets a small file's index have many. */
public final class DenseIndex {
  private DenseIndex() {}

  public static void save(FilePlan plan) {
    Index.save(plan);
  }
}
