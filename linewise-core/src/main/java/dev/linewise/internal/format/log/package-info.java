/** The logs of web servers and of syslog. */
@NullMarked
package dev.linewise.internal.format.log;

import org.jspecify.annotations.NullMarked;
