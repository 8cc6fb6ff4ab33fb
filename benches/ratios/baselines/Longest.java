import java.util.Scanner;
import java.util.TreeSet;

/** As longest.cpp. */
public class Longest {
  /** Answers one case. */
  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    TreeSet<Integer> tails = new TreeSet<>();
    for (int count = in.nextInt(); count > 0; count--) {
      int value = in.nextInt();
      Integer replaced = tails.ceiling(value);
      if (replaced != null) {
        tails.remove(replaced);
      }
      tails.add(value);
    }
    System.out.println(tails.size());
  }
}
