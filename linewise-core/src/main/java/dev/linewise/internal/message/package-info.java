/** The wording that errors share: quoted values, lists, and what a mistyped name may mean. */
@NullMarked
package dev.linewise.internal.message;

import org.jspecify.annotations.NullMarked;
