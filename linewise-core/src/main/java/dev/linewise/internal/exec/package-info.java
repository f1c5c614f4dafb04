/** One read of files, on this process's threads or cut into splits. */
@NullMarked
package dev.linewise.internal.exec;

import org.jspecify.annotations.NullMarked;
