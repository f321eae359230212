/** The hook through which z3-turnkey loads its native libraries. */
@NullMarked
package tools.aqua.turnkey.support;

import org.jspecify.annotations.NullMarked;
