// Makes Date follow performance.now, and so leave out the same gaps.

const originMs = Date.now() - performance.now();

Date.now = () => Math.floor(originMs + performance.now());
window.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});

export {};
