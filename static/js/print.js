// Makes the print button open the browser's print dialog.
document.getElementById("print").addEventListener("click", () => print());
