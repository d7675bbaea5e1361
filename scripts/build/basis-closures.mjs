/** The transcoder makes its bindings with `new Function`. These closures replace those calls. */
const CLOSURES = {
  'newFunc(Function,args)(...closureArgs)': `function (...given) {
    const destructors = [];
    const self = isClassMethodFunc ? [argTypes[1].toWireType(destructors, this)] : [];
    const wired = argTypes.slice(2).map((type, i) => type.toWireType(destructors, given[i]));
    const result = cppInvokerFunc(cppTargetFunc, ...self, ...wired);
    runDestructors(destructors);
    return returns ? argTypes[0].fromWireType(result) : undefined;
  }`,
  'newFunc(Function,params)(...args)': `function (self, method, destructors, pointer) {
    const values = types.map((type) => {
      const value = type.readValueFromPointer(pointer);
      pointer += type.argPackAdvance;
      return value;
    });
    const result = kind === 1 ? new method(...values) : method.call(...(kind === 0 ? [self] : []), ...values);
    return retType.isVoid ? undefined : emval_returnValue(retType, destructors, result);
  }`,
};

/** The Basis transcoder's script, fit for a policy without 'unsafe-eval'. */
export function withoutEval(script) {
  let code = script;
  for (const [made, closure] of Object.entries(CLOSURES)) {
    if (!code.includes(made)) throw new Error('The Basis transcoder no longer makes its bindings as expected.');
    code = code.replace(made, () => closure);
  }
  return code;
}
