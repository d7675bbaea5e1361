// Each control sets the property that it is named after, on the elements that its data-for selects.
document.querySelector('form').addEventListener('input', ({ target: control }) => {
  const value = control.type === 'checkbox' ? control.checked && control.value : control.value;
  for (const element of document.querySelectorAll(control.dataset.for)) {
    if (control.name === 'shown') element.hidden = !value;
    else element[control.name] = value;
  }
});
