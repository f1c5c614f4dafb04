/** Reads files on several threads of one process, and each byte once. */
@NullMarked
package dev.linewise.internal.exec.pipeline;

import org.jspecify.annotations.NullMarked;
