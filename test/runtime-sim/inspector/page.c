// The page as Chromium draws it. Names and source text stay text.
// RUN: q7-bundles %s --html -o %t.html
// RUN: not grep -E '<img|<b>' %t.html
// RUN: cat %S/Inputs/point-at-multiply.html >> %t.html
// RUN: sh %S/Inputs/dump-page.sh %t.html | FileCheck %s

// CHECK:      <nav><button><span>&lt;b&gt;name</span>
// CHECK-SAME: class="loop open"
// CHECK-SAME: /* &lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; &amp;amp; */
// CHECK-SAME: <h2>Hardware loop at
// CHECK-SAME: <dt>ResMII</dt>
// CHECK-SAME: <td class="op {{.*}}producer{{[a-z ]*}}"{{[^>]*}}>xor
// CHECK-SAME: <footer>mull {{.*}} latency 1

unsigned hash(const unsigned *words, int count) __asm__("<b>name");

unsigned hash(const unsigned *words, int count) {
  unsigned sum = 0; /* </script><img src=x onerror=alert(1)> &amp; */
  for (int i = 0; i < count; i++)
    sum = (sum ^ words[i]) * 16777619;
  return sum;
}
