/**
 * Linewise's own MapReduce jobs: planning, and the commands of {@code --engine mapreduce}.
 *
 * <p>All are map-only. A {@link dev.linewise.hadoop.internal.job.Task} holds a run of items as
 * bytes, a {@link dev.linewise.hadoop.internal.job.Work} turns them into files, and a {@link
 * dev.linewise.hadoop.internal.job.JobOutput} reads those of the attempts that were committed.
 */
@NullMarked
package dev.linewise.hadoop.internal.job;

import org.jspecify.annotations.NullMarked;
