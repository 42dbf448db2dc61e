defvar primes = [2, 3, 5, 7, 11,];

def Lists {
  int third = primes[2];
  list<int> single = primes[2,];
  list<int> picked = primes[4...3, 0, 1-2];
  list<int> byList = primes[!range(2)];
  list<int> joined = !listconcat([1], primes, []) # [13];
  list<int> flat = !listflatten([[1, 2], []<int>, [3]]);
  list<int> removed = !listremove(primes, [3, 11, 4]);
  list<string> repeated = !listsplat("x", 3);
  list<list<int>> ranges = [!range(3), !range(2, 5), !range(9, 0, -4), !range(primes), !range(3, 1)];
  list<int> ends = [!head(primes), !size(!tail(primes)), !empty(primes)];
  list<string> mapped = !foreach(p, primes, "p" # p);
  list<int> kept = !filter(p, primes, !gt(p, 4));
  int total = !foldl(0, primes, sum, p, !add(sum, p));
  list<int> backwards = !foldl([]<int>, primes, done, p, [p] # done);
}
