/** One query: which splits it needs, the tasks that plan them, and the tasks that read them. */
@NullMarked
package dev.linewise.spark.internal.scan;

import org.jspecify.annotations.NullMarked;
