// Uses the page as a person would, and leaves the outcome on the body.
const failed = [];
const expect = (what, holds) => holds || failed.push(what);
const change = (id, value, type) => { byId(id).value = value; byId(id).dispatchEvent(new Event(type)); };
const pixelAt = (x, y) => {
  do drawFrame(); while (painting);
  return [...canvas.getContext("2d").getImageData(toScreenX(x), toScreenY(y), 1, 1).data];
};

expect("a file's text stays text", document.images.length === 0 && byId("title").textContent.startsWith("<!" + "--<script>") && list.textContent.includes("</scr" + "ipt>"));
expect("floors are drawn, and holes are not", pixelAt(100, 500)[3] === 255 && pixelAt(400, 520)[3] === 0);
const box = canvas.getBoundingClientRect();
canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: box.left + toScreenX(100), clientY: box.top + toScreenY(500) }));
expect("hovering names the face", /^face 0, line 23\n.*neighbours: wall, wall, 1/s.test(byId("hover").textContent));
change("colour", "height", "change");
expect("heights have their own colours", `${pixelAt(1700, 500)}` !== `${pixelAt(800, 200)}`);
change("height", 300, "input");
expect("the slider peels off the terrace", pixelAt(1700, 500)[3] === 0 && pixelAt(800, 200)[3] === 255);
const whole = map.scale;
document.dispatchEvent(new KeyboardEvent("keydown", { key: "+" }));
expect("a key zooms", map.scale > whole);
document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
expect("a key goes to the first finding", map.x === 450 && map.y === 450 && list.firstChild.hasAttribute("aria-current"));
change("filter", "faces down", "input");
list.firstChild.click();
const [red, green] = pixelAt(200, 780);
expect("a click on a filtered finding highlights its face", list.children.length === 1 && map.selected.face === 3 && red > green);
change("filter", "", "input");
const onRoute = () => pixelAt(1000, 450);
byId("route").selectedIndex = 1;
byId("route").dispatchEvent(new Event("change"));
expect("a route is drawn, and the list zooms to it", byId("route").value.includes("is open") && map.x === 1150 && onRoute()[0] < 60);
document.body.dataset.outcome = failed.join("; ") || "passed";
