/** The InputFormat for Hadoop's old {@code mapred} API, which Streaming needs. */
@NullMarked
package dev.linewise.hadoop.mapred;

import org.jspecify.annotations.NullMarked;
