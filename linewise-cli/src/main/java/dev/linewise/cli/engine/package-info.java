/** Where files are found and read: in this process, or with Hadoop. */
@NullMarked
package dev.linewise.cli.engine;

import org.jspecify.annotations.NullMarked;
