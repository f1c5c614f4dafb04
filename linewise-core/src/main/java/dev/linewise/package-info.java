/**
 * Reads text files in parallel, with the exact place of every record. Start at {@link
 * dev.linewise.Linewise}.
 */
@NullMarked
package dev.linewise;

import org.jspecify.annotations.NullMarked;
