/** Finds where splits start, and keeps that as an index. */
@NullMarked
package dev.linewise.internal.exec.plan;

import org.jspecify.annotations.NullMarked;
