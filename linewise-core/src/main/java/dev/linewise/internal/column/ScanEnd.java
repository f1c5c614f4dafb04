package dev.linewise.internal.column;

import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * How a scan ended.
 *
 * @param exit where it ended
 * @param lineEnds those that it passed on the way there
 * @param stopped whether it reached the boundary that was asked for
 * @param failure why no scan can go on from there; null if one can
 */
public record ScanEnd(int exit, int lineEnds, boolean stopped, @Nullable Problem failure) {}
