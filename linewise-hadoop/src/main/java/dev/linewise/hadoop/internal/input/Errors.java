package dev.linewise.hadoop.internal.input;

import dev.linewise.LinewiseException;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/** Hands core's failures to Hadoop with their {@code FILE:LINE:} messages. */
public final class Errors {
  private Errors() {}

  public static IOException inClient(LinewiseException failure) {
    return new IOException(failure.getMessage(), failure);
  }

  /**
   * A cluster shows a task's failure to whoever waits for the job. The local runner only logs it,
   * often to nowhere, so there it also goes to the terminal, which tasks share with the client.
   */
  static IOException inTask(LinewiseException failure, @Nullable TaskAttemptID attempt) {
    if (attempt != null && attempt.getJobID().getJtIdentifier().startsWith("local")) {
      System.err.println(failure.getMessage());
    }
    return inClient(failure);
  }
}
