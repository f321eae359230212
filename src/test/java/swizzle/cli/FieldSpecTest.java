package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static swizzle.cli.Ran.swizzle;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds {@code specs/gf.c} to the definition: the sum of {@code a[j] b[k] (x^(j+k) mod p)}. */
class FieldSpecTest {
  private static final String BY_DEFINITION =
      """
      __global__ void product(const unsigned *a, const unsigned *b, unsigned *c, int n) {
        const unsigned long long powers[2 * D - 1] = {POWERS};
        unsigned sum = 0;
        for (int j = 0; j < D; j++)
          for (int k = 0; k < D; k++)
            if (powers[j + k] >> threadIdx.x & 1) sum ^= a[j] & b[k];
        c[threadIdx.x] = sum;
      }
      """;

  @ParameterizedTest
  @CsvSource({"10000008d, correct", "1000000000000001b, correct", "1000000c5, wrong"})
  void multipliesModuloItsPolynomialAndNoOther(String hex, String status, @TempDir Path folder)
      throws IOException {
    BigInteger modulus = new BigInteger(hex, 16);
    int degree = modulus.bitLength() - 1;
    StringJoiner powers = new StringJoiner(", ");
    for (int exponent = 0; exponent < 2 * degree - 1; exponent++) {
      powers.add(
          "0x" + remainder(BigInteger.ONE.shiftLeft(exponent), modulus).toString(16) + "ull");
    }
    Path kernel = folder.resolve("product.cu");
    Files.writeString(kernel, BY_DEFINITION.replace("POWERS", powers.toString()));
    Ran ran =
        swizzle(
            "verify",
            kernel,
            "--spec",
            "specs/gf.c",
            "-DD=" + degree,
            "--block",
            degree,
            "--grid",
            1,
            "--assume",
            "n == 1",
            "--json");
    assertEquals(status, ran.json().get("status").getAsString(), ran.out());
  }

  /** Long division without carries. */
  private static BigInteger remainder(BigInteger dividend, BigInteger divisor) {
    BigInteger rest = dividend;
    while (rest.bitLength() >= divisor.bitLength()) {
      rest = rest.xor(divisor.shiftLeft(rest.bitLength() - divisor.bitLength()));
    }
    return rest;
  }
}
